//! Where Maven keeps its local repository. Maven itself is not asked: a user of Gradle may not have it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use earlyret::os;
use roxmltree::{Document, ParsingOptions};

/// The variables that give Maven system properties. A later one wins.
const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "MAVEN_OPTS", "MAVEN_ARGS"];

#[derive(Debug, thiserror::Error)]
#[error("cannot find the local Maven repository: {0}; name it with --repository")]
pub struct NotFound(#[from] Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("this user has no home directory")]
    NoHome,
    #[error("cannot read {}: {cause}", file.display())]
    Unreadable { file: PathBuf, cause: io::Error },
    #[error("{} is not well-formed: {cause}", file.display())]
    Malformed { file: PathBuf, cause: roxmltree::Error },
    #[error("{} uses ${{{name}}}, which is not set", file.display())]
    UnsetProperty { file: PathBuf, name: String },
}

pub fn find() -> Result<PathBuf, NotFound> {
    if let Some(repository) = system_property("maven.repo.local") {
        return Ok(repository.into());
    }
    let own_folder = Path::new(&property("user.home").ok_or(Cause::NoHome)?).join(".m2");
    for folder in [Some(own_folder.clone()), maven_home().map(|home| home.join("conf"))].into_iter().flatten() {
        if let Some(repository) = named_in(folder.join("settings.xml"))? {
            return Ok(repository);
        }
    }
    Ok(own_folder.join("repository"))
}

fn named_in(file: PathBuf) -> Result<Option<PathBuf>, Cause> {
    let bytes = match fs::read(&file) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(Cause::Unreadable { file, cause }),
    };
    // Comments are often in a legacy encoding.
    let text = String::from_utf8_lossy(&bytes);
    let settings = Document::parse_with_options(&text, ParsingOptions { allow_dtd: true, ..Default::default() })
        .map_err(|cause| Cause::Malformed { file: file.clone(), cause })?;
    let element = settings.root_element().children().find(|child| child.has_tag_name("localRepository"));
    let texts = element.into_iter().flat_map(|element| element.children()).filter(|child| child.is_text());
    let value: String = texts.filter_map(|child| child.text()).collect();
    match value.trim() {
        "" => Ok(None),
        value => interpolate(value, &file).map(|path| Some(path.into())),
    }
}

fn interpolate(mut text: &str, file: &Path) -> Result<String, Cause> {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once("${")
        && let Some((name, after)) = rest.split_once('}')
    {
        result += before;
        result += &property(name).ok_or_else(|| Cause::UnsetProperty { file: file.into(), name: name.into() })?;
        text = after;
    }
    Ok(result + text)
}

fn property(name: &str) -> Option<String> {
    let text = |path: PathBuf| path.into_os_string().into_string().ok();
    system_property(name).or_else(|| match name {
        // A JVM goes by the account, not by HOME, and the two often differ in a container.
        "user.home" => os::account_home().or_else(env::home_dir).and_then(text),
        "maven.home" => maven_home().and_then(text),
        _ => env::var(name.strip_prefix("env.").unwrap_or(name)).ok(),
    })
}

fn system_property(name: &str) -> Option<String> {
    let prefix = format!("-D{name}=");
    OPTION_VARIABLES.iter().rev().filter_map(|variable| env::var(variable).ok()).find_map(|options| {
        options.split_whitespace().rev().find_map(|option| option.strip_prefix(&prefix)).map(str::to_owned)
    })
}

/// That of the `mvn` on `PATH`, or else the one that Gradle would go by.
fn maven_home() -> Option<PathBuf> {
    os::find_on_path("mvn")
        .and_then(|mvn| Some(mvn.parent()?.parent()?.to_owned()))
        .or_else(|| env::var_os("M2_HOME").map(PathBuf::from))
}
