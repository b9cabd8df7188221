//! Runs the JDK in `JAVA_HOME`, else the one on `PATH`, on the programs in `java/`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

const TIME_LIMIT: Duration = Duration::from_secs(180);

/// A directory with the compiled programs, for one test.
pub struct Workspace {
    directory: PathBuf,
}

impl Workspace {
    pub fn new(name: &str) -> Self {
        let workspace = Self { directory: Path::new(env!("CARGO_TARGET_TMPDIR")).join("splicer").join(name) };
        if workspace.directory.exists() {
            fs::remove_dir_all(&workspace.directory).unwrap();
        }
        fs::create_dir_all(workspace.classes()).unwrap();

        let packages = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("agent-tests/splicer/java")).unwrap();
        let sources = packages.flat_map(|package| fs::read_dir(package.unwrap().path()).unwrap());
        workspace.run(
            tool("javac")
                .args(["-J-XX:TieredStopAtLevel=1", "-g", "-Xlint:all", "-Werror", "-d"])
                .arg(workspace.classes())
                .args(sources.map(|source| source.unwrap().path())),
        );
        workspace
    }

    /// Adds a generated program.
    pub fn compile(&self, file: &str, source: &str) {
        fs::write(self.path(file), source).unwrap();
        self.run(tool("javac").args(["-J-XX:TieredStopAtLevel=1", "-cp", "classes", "-d", "classes", file]));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.join(name)
    }

    pub fn classes(&self) -> PathBuf {
        self.path("classes")
    }

    /// Returns the program's standard output.
    pub fn java(&self, arguments: &[&str]) -> String {
        // JDK 8 warns about its own JNI calls, and would mix that into the output.
        let options = ["-Xcheck:jni", "-XX:+DisplayVMOutputToStderr", "-XX:TieredStopAtLevel=1", "-cp", "classes"];
        self.run(tool("java").args(options).args(arguments))
    }

    /// JDK 8's `rt.jar`. Later JDKs have modules instead.
    pub fn runtime_jar(&self) -> Option<String> {
        let jar = format!("{}/lib/rt.jar", self.java(&["proof.Home"]).trim_end());
        Path::new(&jar).exists().then_some(jar)
    }

    fn run(&self, command: &mut Command) -> String {
        let (out, err) = (self.path("stdout.txt"), self.path("stderr.txt"));
        command.current_dir(&self.directory).stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; is a JDK installed?"));
        let deadline = Instant::now() + TIME_LIMIT;
        while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        child.kill().unwrap();
        let status = child.wait().unwrap();
        let (out, err) = (fs::read_to_string(out).unwrap(), fs::read_to_string(err).unwrap());
        assert!(status.success(), "{command:?}: {status} (time limit {TIME_LIMIT:?})\n{out}{err}");
        out
    }
}

fn tool(name: &str) -> Command {
    match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Command::new(Path::new(&home).join("bin").join(name)),
        None => Command::new(name),
    }
}
