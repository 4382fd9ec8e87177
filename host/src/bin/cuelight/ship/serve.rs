//! Serving a web archive to this machine, for a look.

use std::net::Ipv4Addr;

use cuelight::error::{Error, Result};
use tiny_http::{Header, Response, Server};

use super::archive::Archive;

/// Serves until the process is stopped. Port 0 is any free one.
pub fn serve(archive: &Archive, port: u16) -> Result<String> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        Error::new(format_args!(
            "cannot serve on port {port}: {cause}. `--serve PORT` takes another"
        ))
    })?;
    println!("playing at http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let mut response = match archive.get(path) {
            Some(bytes) => Response::from_data(bytes),
            None => Response::from_data([]).with_status_code(404),
        };
        let headers = [("Content-Type", content_type(path)), ("Cache-Control", "no-store")];
        for header in headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value))
        {
            response.add_header(header);
        }
        // A browser that has gone away is no reason to stop.
        request.respond(response).ok();
    }
    Err(Error::new("the server has stopped"))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    }
}
