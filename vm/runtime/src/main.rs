#[cfg(target_arch = "arm")]
std::arch::global_asm!(include_str!("baseline.s"), options(raw));

fn main() {
    fulmar::launch::main(std::env::args_os().skip(1))
}
