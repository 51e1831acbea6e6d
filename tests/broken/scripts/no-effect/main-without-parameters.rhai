fn main() {
    roll("2d6")
}
