fn main() -> odsgen::Result<()> {
    odsgen::compile("src/ops.td")
}
