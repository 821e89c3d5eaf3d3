use super::*;
use std::io::Write;
use std::sync::Arc;
use tempfile::TempDir;
use tiny_http::{Response, Server};
use zip::write::{SimpleFileOptions, ZipWriter};

const EDITOR: &str = "Godot_v4.3-stable_linux.x86_64";

/// A release server on loopback, and an empty cache to fetch into.
struct MockServer {
    server: Arc<Server>,
    cache: TempDir,
}

impl MockServer {
    fn start(name: &str, archive: Vec<u8>, sums: String) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let files = [(name.to_owned(), archive), ("SHA512-SUMS.txt".to_owned(), sums.into_bytes())];
        let listener = Arc::clone(&server);
        std::thread::spawn(move || {
            for request in listener.incoming_requests() {
                let requested_name = request.url().strip_prefix("/4.3-stable/");
                let response = match files.iter().find(|(name, _)| Some(name.as_str()) == requested_name) {
                    Some((_, bytes)) => Response::from_data(bytes.clone()),
                    None => Response::from_data([]).with_status_code(404),
                };
                request.respond(response).unwrap();
            }
        });
        let cache = TempDir::new().unwrap();
        Self { server, cache }
    }

    fn get_release(&self, url_path: &str) -> Release {
        let url = format!("http://{}{url_path}", self.server.server_addr());
        Release::new(&url, &"4.3.stable".parse().unwrap(), self.cache.path())
    }

    fn fetch_editor(&self) -> Result<PathBuf> {
        self.get_release("").fetch_editor(Host::LinuxX86_64)
    }
}

impl Drop for MockServer {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn create_archive(file: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().unix_permissions(0o755);
    zip.start_file(file, options).unwrap();
    zip.write_all(b"program").unwrap();
    zip.finish().unwrap().into_inner()
}

fn format_checksums(name: &str, bytes: &[u8]) -> String {
    format!("00  other.zip\n{}  {name}\n", hex::encode(Sha512::digest(bytes)))
}

fn start_valid_server(name: &str, file: &str) -> MockServer {
    let archive = create_archive(file);
    let sums = format_checksums(name, &archive);
    MockServer::start(name, archive, sums)
}

#[test]
fn editor_is_extracted_as_executable_and_cached() {
    let mock_server = start_valid_server(&format!("{EDITOR}.zip"), EDITOR);
    let editor = mock_server.fetch_editor().unwrap();
    assert_eq!(fs::read(&editor).unwrap(), b"program");
    #[cfg(unix)]
    assert!(which::which(&editor).is_ok(), "not executable");
    let cached = mock_server.get_release("/missing").fetch_editor(Host::LinuxX86_64);
    assert_eq!(cached.unwrap(), editor);
}

#[test]
fn export_templates_are_extracted() {
    let mock_server = start_valid_server("Godot_v4.3-stable_export_templates.tpz", "templates/macos.zip");
    let templates = mock_server.get_release("").fetch_templates().unwrap();
    assert_eq!(fs::read(templates.join("macos.zip")).unwrap(), b"program");
}

#[test]
fn unverified_download_is_rejected_and_not_cached() {
    let name = format!("{EDITOR}.zip");
    for (served, sums, expected_cause) in [
        (name.as_str(), format_checksums(&name, b"other bytes"), "does not match its published"),
        (&name, format_checksums("another.zip", b""), "does not list"),
        ("another.zip", format_checksums(&name, b""), "404"),
    ] {
        let mock_server = MockServer::start(served, create_archive(EDITOR), sums);
        let message = format!("{:#}", mock_server.fetch_editor().unwrap_err());
        assert!(message.contains(expected_cause), "{message}");
        assert!(!mock_server.get_release("").directory.join("editor").exists());
    }
}
