//! Names the shared library, and tells the tests which C compiler to look for.

fn main() {
    let target = std::env::var("TARGET").expect("cargo sets this");
    println!("cargo::rustc-env=MTON_TARGET={target}");
    // Without a name of its own, a program would remember the library by the path that it was linked from.
    if target.contains("linux") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libmton.so");
    } else if target.contains("apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libmton.dylib");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
