//! The socket that a platform thread is blocked on, for `--close-socket`.

use crate::jvm::{JdkMethod, JvmResult, MethodId, Object, Thread};
use crate::stack::{Frame, Home};

/// The classes whose `read` has a socket, and the field for it unless that is `this`. The first is from JDK 13.
const READERS: [(&str, Option<&str>); 3] = [
    ("java.net.Socket$SocketInputStream", Some("parent")),
    ("java.net.SocketInputStream", Some("socket")),
    ("sun.nio.ch.SocketChannelImpl", None),
];

/// The frames at the top of a stack that may know the socket which is being read, from the top down.
pub struct SocketRead(Vec<(MethodId, Option<&'static str>)>);

pub struct Socket<'e>(Object<'e>);

impl SocketRead {
    /// Only the JDK's code may stand between the read and the top, so that no other socket can be taken for it.
    pub fn at_top_of(frames: &[Frame]) -> Option<Self> {
        let in_jdk = || frames.iter().take_while(|frame| frame.code.home != Home::Program);
        let reader = |frame: &Frame| {
            let (_, field) = READERS.iter().find(|(class, _)| frame.code.class == *class && frame.at.offset >= 0)?;
            Some((frame.at.method, *field))
        };
        let readers: Vec<_> = in_jdk().filter_map(reader).collect();
        (!readers.is_empty() && in_jdk().any(|frame| frame.code.name == "read")).then_some(Self(readers))
    }

    /// `None` if the thread has moved on.
    pub fn socket<'e>(&self, thread: &Thread<'e>) -> JvmResult<Option<Socket<'e>>> {
        for &(method, field) in &self.0 {
            let Some(reader) = thread.receivers(method)?.into_iter().next() else { return Ok(None) };
            let Some(field) = field else { return Ok(Some(Socket(reader))) };
            if let Some(socket) = method.declaring_class(thread.env())?.read_named(field, &reader)?.into_object() {
                return Ok(Some(Socket(socket)));
            }
        }
        Ok(None)
    }
}

/// Overrides are passed over: an `SSLSocket` would talk to its peer, and wait for the read's own lock.
impl Socket<'_> {
    pub fn describe(&self) -> JvmResult<String> {
        const GIVES_STRING: &str = "()Ljava/lang/String;";
        static OF_SOCKET: JdkMethod = JdkMethod::of_instance("java.net.Socket", "toString", GIVES_STRING);
        static OF_CHANNEL: JdkMethod = JdkMethod::of_instance("sun.nio.ch.SocketChannelImpl", "toString", GIVES_STRING);
        self.either(&OF_SOCKET, &OF_CHANNEL)?.call_exactly_on(&self.0)?.non_null()?.text()
    }

    pub fn close(&self) -> JvmResult<()> {
        static OF_SOCKET: JdkMethod = JdkMethod::of_instance("java.net.Socket", "close", "()V");
        static OF_CHANNEL: JdkMethod =
            JdkMethod::of_instance("java.nio.channels.spi.AbstractInterruptibleChannel", "close", "()V");
        self.either(&OF_SOCKET, &OF_CHANNEL)?.call_exactly_on(&self.0).map(drop)
    }

    fn either(&self, of_socket: &'static JdkMethod, of_channel: &'static JdkMethod) -> JvmResult<&'static JdkMethod> {
        Ok(if of_socket.applies_to(&self.0)? { of_socket } else { of_channel })
    }
}
