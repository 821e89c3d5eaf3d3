//! Tests of the extension's build.rs, which Cargo does not test.

#[expect(dead_code, reason = "only Cargo calls its main")]
#[path = "../../../build.rs"]
mod build_script;

const GDEXTENSION: &str = include_str!("../../../godot-project/addons/jump_character/jump_character.gdextension");
const MANIFEST: &str = include_str!("../../../Cargo.toml");
const ENTRY_POINT: &str = "#[gdextension]";

#[test]
fn mismatch_between_crate_and_gdextension_is_rejected() {
    for (old, new, expected_cause) in [
        ("gdext_rust_init", "other_init", "entry_symbol must be \"gdext_rust_init\""),
        ("#[gdextension]", "#[gdextension(entry_symbol = go)]", "entry_symbol must be \"go\""),
        ("minimum=\"4.3\"", "minimum=\"4.2\"", "compatibility_minimum must be \"4.3\""),
        ("api-4-3", "api-4-4", "compatibility_minimum must be \"4.4\""),
        ("windows.x86_64.dll", "windows.dll", "windows.x86_64 must be"),
        ("name = \"jump_character\"", "name = \"hop\"", "libhop.linux"),
        ("macos=", "ios=", "ios starts with an unsupported platform tag"),
    ] {
        let [gdextension, manifest, entry_point] =
            [GDEXTENSION, MANIFEST, ENTRY_POINT].map(|text| text.replace(old, new));
        let error = build_script::validate_gdextension(&gdextension, &manifest, &entry_point).unwrap_err();
        assert!(error.to_string().contains(expected_cause), "{error}");
    }
}
