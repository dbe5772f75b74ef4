fn main() -> odsgen::Result<()> {
    odsgen::compile("src/user.td")
}
