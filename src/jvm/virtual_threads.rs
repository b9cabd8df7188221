//! Finding virtual threads, which JVMTI does not list. The JDK keeps them in a tree of containers.

use super::{Env, JdkMethod, JvmError, JvmResult, Object, Thread};

const CONTAINER: &str = "jdk.internal.vm.ThreadContainer";
const GIVES_STREAM: &str = "()Ljava/util/stream/Stream;";

static ROOT: JdkMethod =
    JdkMethod::of_class("jdk.internal.vm.ThreadContainers", "root", "()Ljdk/internal/vm/ThreadContainer;");
static CHILDREN: JdkMethod = JdkMethod::of_instance(CONTAINER, "children", GIVES_STREAM);
static THREADS: JdkMethod = JdkMethod::of_instance(CONTAINER, "threads", GIVES_STREAM);
static TO_ARRAY: JdkMethod = JdkMethod::of_instance("java.util.stream.Stream", "toArray", "()[Ljava/lang/Object;");

fn elements<'e>(
    stream: &'static JdkMethod,
    of: &Object<'e>,
) -> JvmResult<impl Iterator<Item = JvmResult<Object<'e>>> + use<'e>> {
    let array = TO_ARRAY.call_on(&stream.call_on(of, &[])?.non_null()?, &[])?.non_null()?;
    Ok((0..array.array_length()?.unwrap_or(0)).map(move |index| array.element(index)?.non_null()))
}

impl<'e> Env<'e> {
    /// Visits every thread but the current one, the virtual ones first.
    pub fn each_other_thread<E: From<JvmError>>(
        self,
        mut visit: impl FnMut(&Thread<'e>) -> Result<(), E>,
    ) -> Result<(), E> {
        let own = self.current_thread().object()?;
        let mut offer = |thread: Thread<'e>| if thread.object()?.is(&own) { Ok(()) } else { visit(&thread) };
        self.each_virtual_thread(&mut offer)?;
        self.platform_threads()?.into_iter().try_for_each(offer)
    }

    /// Visits them one at a time, since there may be more than a thread can hold references to.
    pub fn each_virtual_thread<E: From<JvmError>>(
        self,
        mut visit: impl FnMut(Thread<'e>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut containers = match ROOT.call(self, &[]) {
            Err(error) if error.is_thrown("java.lang.ClassNotFoundException") => return Ok(()),
            root => vec![root?.non_null()?.to_global()?],
        };
        while let Some(container) = containers.pop() {
            let container = container.local(self)?;
            for child in elements(&CHILDREN, &container)? {
                containers.push(child?.to_global()?);
            }
            for thread in elements(&THREADS, &container)? {
                let thread = Thread::new(thread?);
                if thread.is_virtual()? {
                    visit(thread)?;
                }
            }
        }
        Ok(())
    }
}
