//! Sending and receiving one line, bounded in size and in total time, so that a trickling peer gains nothing.

use std::borrow::Borrow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::{Duration, Instant};

use crate::os::Socket;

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

/// The socket itself, or a reference to it.
pub trait Stream: Read + Borrow<Socket> {}

impl<T: Read + Borrow<Socket>> Stream for T {}

/// The line without its end, for which the end of the input may stand.
pub fn receive(reader: &mut BufReader<impl Stream>, max_mib: usize, patience: Duration) -> Result<Vec<u8>, WireError> {
    let (start, mut line) = (Instant::now(), Vec::new());
    loop {
        let chunk = available(reader, start, patience)?;
        let (length, end) = (chunk.len(), chunk.iter().position(|&byte| byte == b'\n'));
        line.extend_from_slice(&chunk[..end.unwrap_or(length)]);
        reader.consume(end.map_or(length, |end| end + 1));
        match () {
            () if line.len() > max_mib << 20 => return Err(WireError::TooLong(max_mib)),
            () if length == 0 && line.is_empty() => return Err(WireError::Closed),
            () if length == 0 || end.is_some() => return Ok(line),
            () => {}
        }
    }
}

/// Waits for input, and leaves it unread. There is none at its end.
pub fn available(reader: &mut BufReader<impl Stream>, start: Instant, patience: Duration) -> Result<&[u8], WireError> {
    loop {
        reader.get_ref().borrow().set_read_timeout(time_left(start, patience)?)?;
        match reader.fill_buf() {
            Ok(_) => return Ok(reader.buffer()),
            Err(error) if is_worth_retrying(&error) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

pub fn send(stream: &Socket, mut line: &[u8], patience: Duration) -> Result<(), WireError> {
    let start = Instant::now();
    while !line.is_empty() {
        match stream.send(line, time_left(start, patience)?) {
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
            let (near, far) = Socket::pair().unwrap();
            thread::spawn(move || send(&far, format!("{}\n", "x".repeat(length)).as_bytes(), AMPLE));
            assert_eq!(
                receive(&mut BufReader::new(near), 1, AMPLE).ok().map(|line| line.len()),
                fits.then_some(length)
            );
        }
    }

    #[test]
    fn lines_that_arrive_together_are_read_one_by_one() {
        let (near, far) = Socket::pair().unwrap();
        send(&far, b"a\nb\nc", AMPLE).unwrap();
        drop(far);
        let mut reader = BufReader::new(near);
        assert_eq!([(); 3].map(|()| receive(&mut reader, 1, AMPLE).unwrap()), [b"a", b"b", b"c"]);
        assert!(matches!(receive(&mut reader, 1, AMPLE), Err(WireError::Closed)));
    }

    #[test]
    fn trickling_does_not_extend_the_time() {
        let (near, far) = Socket::pair().unwrap();
        thread::spawn(move || {
            while send(&far, b" ", AMPLE).is_ok() {
                thread::sleep(Duration::from_millis(5));
            }
        });
        assert!(matches!(
            receive(&mut BufReader::new(near), 1, Duration::from_millis(100)),
            Err(WireError::TimedOut(_))
        ));
    }

    #[test]
    fn gives_up_on_a_peer_that_does_not_read() {
        let (near, _far) = Socket::pair().unwrap();
        assert!(matches!(send(&near, &vec![0; 16 << 20], Duration::from_millis(50)), Err(WireError::TimedOut(_))));
    }
}
