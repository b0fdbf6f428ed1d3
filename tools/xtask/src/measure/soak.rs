//! The gateway example under load, on loopback.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::Running;

const CLIENTS: u32 = 4;

pub struct Soak {
    pub gateway: Running,
    port: u16,
    sensor: NamedTempFile,
}

impl Soak {
    pub fn start(vm: &Path, dex: &Path) -> Result<Self> {
        let sensor = NamedTempFile::new()?;
        fs::write(&sensor, "21500\n")?;
        let mut command = Command::new(vm);
        let gateway = Running::start(command.arg("-Xmx4m").arg(dex).arg(sensor.path()).arg("0"))?;
        let after_host = gateway.first_line.rsplit(':').next().unwrap_or_default();
        let port = after_host.split('/').next().unwrap_or_default().parse();
        let port = port.with_context(|| format!("no URL in `{}`", gateway.first_line))?;
        Ok(Self { gateway, port, sensor })
    }

    /// Makes about `count` requests, each on a connection of its own, and checks every answer.
    pub fn request(&self, count: u32) -> Result<()> {
        fs::write(&self.sensor, format!("{}\n", fastrand::u32(15_000..30_000)))?;
        let port = self.port;
        let client = || (0..count / CLIENTS).try_for_each(|_| get(port));
        thread::scope(|scope| {
            let clients: Vec<_> = (0..CLIENTS).map(|_| scope.spawn(client)).collect();
            clients.into_iter().try_for_each(|client| client.join().expect("no client panics"))
        })
    }
}

fn get(port: u16) -> Result<()> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    stream.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer)?;
    let (head, body) = answer.split_once("\r\n\r\n").unwrap_or_default();
    let is_json = serde_json::from_str::<serde_json::Value>(body).is_ok();
    ensure!(head.split(' ').nth(1) == Some("200") && is_json, "the gateway answered {answer:?}");
    Ok(())
}
