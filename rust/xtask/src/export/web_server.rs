//! A static file server on the loopback interface.

use anyhow::{Context, Result};
use std::net::Ipv4Addr;
use std::path::Path;
use std::thread::JoinHandle;
use tower_http::services::ServeDir;

pub struct WebServer {
    pub url: String,
    thread: JoinHandle<std::io::Result<()>>,
}

impl WebServer {
    /// Serves `directory` from a background thread until the process exits. A `port` of 0 selects a free one.
    pub fn start(directory: &Path, port: u16) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime
            .block_on(tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)))
            .with_context(|| format!("cannot listen on 127.0.0.1:{port}"))?;
        let url = format!("http://{}/", listener.local_addr()?);
        let router = axum::Router::new().fallback_service(ServeDir::new(directory));
        let thread = std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
        Ok(Self { url, thread })
    }

    /// Blocks until the server fails.
    pub fn wait_for_exit(self) -> Result<()> {
        Ok(self.thread.join().ok().context("the web server panicked")??)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_and_wasm_are_served_with_their_content_types() {
        let directory = tempfile::tempdir().unwrap();
        fs_err::write(directory.path().join("index.html"), "page").unwrap();
        fs_err::write(directory.path().join("index.wasm"), "module").unwrap();
        let server = WebServer::start(directory.path(), 0).unwrap();
        for (path, expected) in [("", "page text/html"), ("index.wasm", "module application/wasm")] {
            let url = format!("{}{path}", server.url);
            let response = duct::cmd!("curl", "--silent", "--write-out", " %{content_type}", url).read().unwrap();
            assert_eq!(response, expected);
        }
    }
}
