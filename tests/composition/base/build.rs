fn main() -> odsgen::Result<()> {
    odsgen::Config::new().include_dir("td").define("BASE_HAS_SIDES").compile("src/base.td")
}
