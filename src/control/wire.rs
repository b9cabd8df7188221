//! Sending and receiving one line, bounded in size and in total time, so that a trickling peer gains nothing.

use std::io::{self, ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use crate::os;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("it is longer than {0} MiB")]
    TooLong(usize),
    #[error("it took more than {0:?}")]
    TimedOut(Duration),
    #[error("the connection was closed")]
    Closed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The line without its end, for which the end of the input may stand.
pub fn receive(mut stream: &UnixStream, max_mib: usize, patience: Duration) -> Result<Vec<u8>, WireError> {
    let start = Instant::now();
    let mut line = Vec::new();
    let mut buffer = [0; 8192];
    loop {
        stream.set_read_timeout(Some(time_left(start, patience)?))?;
        let chunk = match stream.read(&mut buffer) {
            Ok(0) if line.is_empty() => return Err(WireError::Closed),
            Ok(0) => return Ok(line),
            Ok(length) => &buffer[..length],
            Err(error) if is_worth_retrying(&error) => continue,
            Err(error) => return Err(error.into()),
        };
        let end = chunk.iter().position(|&byte| byte == b'\n');
        line.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
        if line.len() > max_mib << 20 {
            return Err(WireError::TooLong(max_mib));
        }
        if end.is_some() {
            return Ok(line);
        }
    }
}

pub fn send(stream: &UnixStream, mut line: &[u8], patience: Duration) -> Result<(), WireError> {
    let start = Instant::now();
    while !line.is_empty() {
        stream.set_write_timeout(Some(time_left(start, patience)?))?;
        match os::send_without_sigpipe(stream, line) {
            Ok(sent) => line = &line[sent..],
            Err(error) if is_worth_retrying(&error) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn time_left(start: Instant, patience: Duration) -> Result<Duration, WireError> {
    patience.checked_sub(start.elapsed()).filter(|left| !left.is_zero()).ok_or(WireError::TimedOut(patience))
}

fn is_worth_retrying(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock)
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    const AMPLE: Duration = Duration::from_secs(60);

    #[test]
    fn a_line_may_fill_the_limit_but_not_pass_it() {
        for (length, fits) in [(1 << 20, true), ((1 << 20) + 1, false)] {
            let (near, far) = UnixStream::pair().unwrap();
            thread::spawn(move || send(&far, format!("{}\n", "x".repeat(length)).as_bytes(), AMPLE));
            assert_eq!(receive(&near, 1, AMPLE).ok().map(|line| line.len()), fits.then_some(length));
        }
    }

    #[test]
    fn trickling_does_not_extend_the_time() {
        let (near, far) = UnixStream::pair().unwrap();
        thread::spawn(move || {
            while send(&far, b" ", AMPLE).is_ok() {
                thread::sleep(Duration::from_millis(5));
            }
        });
        assert!(matches!(receive(&near, 1, Duration::from_millis(100)), Err(WireError::TimedOut(_))));
    }

    #[test]
    fn gives_up_on_a_peer_that_does_not_read() {
        let (near, _far) = UnixStream::pair().unwrap();
        assert!(matches!(send(&near, &vec![0; 16 << 20], Duration::from_millis(50)), Err(WireError::TimedOut(_))));
    }
}
