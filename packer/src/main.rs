//! The `packer` program.

fn main() -> std::process::ExitCode {
    mton_packer::cli::main()
}
