fn main() {
    fulmar::launch::main(std::env::args_os().skip(1))
}
