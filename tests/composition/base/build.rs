fn main() -> odsgen::Result<()> {
    odsgen::compile("src/base.td")
}
