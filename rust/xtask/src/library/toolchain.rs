//! The linker, flags and environment that each target is built with.

use super::{Target, Variant};
use crate::process::find_program;
use anyhow::{Context, Result, ensure};
use duct::{Expression, cmd};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const MIN_GLIBC_VERSION: &str = "2.28";
const MIN_MACOS_VERSION: &str = "11.0";
const MIN_ANDROID_API_LEVEL: u32 = 21;
const INSTALL_EMSCRIPTEN: &str = "emsdk install 4.0.11 && emsdk activate 4.0.11 && source emsdk_env.sh";
const INSTALL_NDK: &str = "sdkmanager \"ndk;28.1.13356709\"";

/// A side module without exception handling, as Godot's web templates require.
const WEB_RUSTFLAGS: &str = "-Clink-args=-sSIDE_MODULE=2 -Clink-self-contained=no -Cpanic=abort \
                             -Zdefault-visibility=hidden -Zlink-native-libraries=no";
const WEB_THREAD_RUSTFLAGS: &str = "-Clink-args=-pthread -Ctarget-feature=+atomics";

/// The settings of `cargo` for one library. The default builds for the host with its own linker.
#[derive(Default)]
pub struct Toolchain {
    /// Whether to link with cargo-zigbuild.
    pub uses_zig: bool,
    /// Appended to the triple. cargo-zigbuild reads the glibc version from it.
    pub triple_suffix: String,
    pub cargo_args: Vec<&'static str>,
    rustflags: Vec<&'static str>,
    environment: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    /// Fails, with the installation command, if a program that `target` requires is missing.
    pub fn find(target: Target, variant: Variant) -> Result<Self> {
        let mut toolchain = Self::default();
        match target {
            Target::LinuxX86_64 | Target::LinuxArm64 => {
                toolchain.uses_zig = true;
                toolchain.triple_suffix = format!(".{MIN_GLIBC_VERSION}");
            }
            Target::WindowsMsvc => {
                ensure!(cfg!(windows), "MSVC requires a Windows host. Use --target x86_64-pc-windows-gnu");
                // Removes the dependency on the Visual C++ redistributable.
                toolchain.rustflags.push("-Ctarget-feature=+crt-static");
            }
            Target::WindowsGnu if cfg!(windows) => {}
            Target::WindowsGnu => {
                find_program("x86_64-w64-mingw32-gcc", "apt install gcc-mingw-w64-x86-64")?;
            }
            Target::MacOs => {
                find_lipo()?;
                toolchain.uses_zig = !cfg!(target_os = "macos");
                // The default install name is the absolute build path.
                toolchain.rustflags.push("-Clink-arg=-Wl,-install_name,@rpath/libjump_character.dylib");
                toolchain.environment.push(("MACOSX_DEPLOYMENT_TARGET", MIN_MACOS_VERSION.into()));
            }
            Target::Web => toolchain.configure_emscripten(variant)?,
            Target::Android => {
                toolchain.environment.push(("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", find_ndk_linker()?.into()));
                // Android 15 devices may have 16 KiB pages.
                toolchain.rustflags.push("-Clink-arg=-Wl,-z,max-page-size=16384");
            }
        }
        if toolchain.uses_zig {
            find_program("cargo-zigbuild", "pip install cargo-zigbuild ziglang")?;
        }
        Ok(toolchain)
    }

    fn configure_emscripten(&mut self, variant: Variant) -> Result<()> {
        find_program("emcc", INSTALL_EMSCRIPTEN)?;
        // The prebuilt standard library unwinds, so it is rebuilt. That and the -Z flags are unstable.
        self.environment.push(("RUSTC_BOOTSTRAP", "1".into()));
        self.cargo_args.extend(["-Zbuild-std=std,panic_abort", "--no-default-features"]);
        self.rustflags.push(WEB_RUSTFLAGS);
        if variant == Variant::ThreadedWebGame {
            self.cargo_args.push("--features=web");
            self.rustflags.push(WEB_THREAD_RUSTFLAGS);
        } else {
            self.cargo_args.push("--features=web-nothreads");
        }
        Ok(())
    }

    /// Adds the toolchain's variables to `command`. Its flags follow any inherited `RUSTFLAGS`.
    pub fn apply_environment(&self, mut command: Expression) -> Expression {
        if !self.rustflags.is_empty() {
            let inherited_flags = env::var("RUSTFLAGS").unwrap_or_default();
            command = command.env("RUSTFLAGS", format!("{inherited_flags} {}", self.rustflags.join(" ")));
        }
        self.environment.iter().fold(command, |command, (name, value)| command.env(name, value))
    }
}

/// Fails, with the installation command, if rustc has no standard library for a triple of `target`.
pub fn ensure_standard_library(target: Target) -> Result<()> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    for triple in target.get_triples() {
        let directory = cmd!(&rustc, "--print=target-libdir", "--target", triple).read()?;
        ensure!(
            Path::new(&directory).exists(),
            "the Rust standard library for {triple} is not installed. Install it: rustup target add {}",
            target.get_triples().join(" ")
        );
    }
    Ok(())
}

/// Returns the path of the program that creates universal macOS binaries.
pub fn find_lipo() -> Result<PathBuf> {
    if cfg!(target_os = "macos") {
        find_program("lipo", "xcode-select --install")
    } else {
        find_program("llvm-lipo", "apt install llvm && PATH=$PATH:$(llvm-config --bindir)")
    }
}

fn find_ndk_linker() -> Result<PathBuf> {
    let remedy = format!("Set ANDROID_NDK_HOME to the NDK's directory. Install it: {INSTALL_NDK}");
    let ndk_directory = env::var_os("ANDROID_NDK_HOME").with_context(|| format!("no Android NDK. {remedy}"))?;
    let host_name = if cfg!(target_os = "macos") { "darwin" } else { env::consts::OS };
    let linker = Path::new(&ndk_directory).join(format!(
        "toolchains/llvm/prebuilt/{host_name}-x86_64/bin/aarch64-linux-android{MIN_ANDROID_API_LEVEL}-clang"
    ));
    which::which(&linker).ok().with_context(|| format!("{} is missing. {remedy}", linker.display()))
}
