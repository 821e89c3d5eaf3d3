//! Fails the build if the .gdextension does not match the crate. Godot would detect a mismatch only
//! at load time, and only on the affected platform.

use ini::Ini;
use std::error::Error;
use std::fs;

const GDEXTENSION_PATH: &str = "godot-project/addons/jump_character/jump_character.gdextension";
const MANIFEST_PATH: &str = "Cargo.toml";
const ENTRY_POINT_PATH: &str = "rust/extension/src/lib.rs";
const DEFAULT_ENTRY_SYMBOL: &str = "gdext_rust_init";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let [gdextension, manifest, entry_point] = [GDEXTENSION_PATH, MANIFEST_PATH, ENTRY_POINT_PATH].map(|path| {
        println!("cargo::rerun-if-changed={path}");
        fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))
    });
    if let Err(mismatch) = validate_gdextension(&gdextension?, &manifest?, &entry_point?) {
        println!("cargo::error={GDEXTENSION_PATH}: {mismatch}");
    }
    Ok(())
}

pub fn validate_gdextension(gdextension: &str, manifest: &str, entry_point: &str) -> Result<()> {
    let gdextension = Ini::load_from_str(gdextension)?;
    let manifest: toml::Table = manifest.parse()?;
    let require_value = |section: &str, key: &str, expected: &str| -> Result<()> {
        match gdextension.get_from(Some(section), key) {
            Some(value) if value == expected => Ok(()),
            _ => Err(format!("{key} must be \"{expected}\" to match the crate").into()),
        }
    };
    require_value("configuration", "entry_symbol", parse_entry_symbol(entry_point))?;
    require_value("configuration", "compatibility_minimum", &get_api_level(&manifest)?)?;

    let name = manifest["package"]["name"].as_str().ok_or("the crate has no name")?;
    let libraries = gdextension.section(Some("libraries"));
    for (tags, _) in libraries.ok_or("[libraries] is missing")? {
        require_value("libraries", tags, &get_library_path(name, tags)?)?;
    }
    Ok(())
}

/// Returns the argument of `#[gdextension(entry_symbol = ...)]`, or the bindings' default.
fn parse_entry_symbol(source: &str) -> &str {
    let argument = source.split_once("entry_symbol = ");
    let symbol = argument.and_then(|(_, rest)| rest.split([',', ')']).next());
    symbol.unwrap_or(DEFAULT_ENTRY_SYMBOL)
}

/// Returns `4.3` for the `godot` crate's feature `api-4-3`.
fn get_api_level(manifest: &toml::Table) -> Result<String> {
    let features = manifest["dependencies"]["godot"].get("features");
    let mut features = features.and_then(toml::Value::as_array).into_iter().flatten();
    let level = features.find_map(|feature| feature.as_str()?.strip_prefix("api-"));
    Ok(level.ok_or("the godot dependency has no api-* feature to match")?.replace('-', "."))
}

/// Returns the path at which `cargo xtask` installs the library with the feature tags `tags`.
fn get_library_path(crate_name: &str, tags: &str) -> Result<String> {
    let (prefix, extension) = match tags.split('.').next() {
        Some("linux" | "android") => ("lib", "so"),
        Some("macos") => ("lib", "dylib"),
        Some("windows") => ("", "dll"),
        Some("web") => ("", "wasm"),
        _ => return Err(format!("{tags} starts with an unsupported platform tag").into()),
    };
    Ok(format!("res://addons/{crate_name}/bin/{prefix}{crate_name}.{tags}.{extension}"))
}
