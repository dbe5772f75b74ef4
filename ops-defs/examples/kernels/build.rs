fn main() -> odsgen::Result<()> {
    odsgen::Config::new().edition(odsgen::Edition::V2).compile("src/kernels.td")
}
