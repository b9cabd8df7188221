//! `earlyret install-jar`

mod local_repository;

use std::path::{self, PathBuf};

use super::carried::{JAR, JAVADOC, POM, SOURCES};
use super::{Outcome, output};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Put the Java API, with its POM, sources and Javadoc, in the local Maven repository
#[derive(clap::Args)]
pub struct InstallJar {
    /// The repository's folder, in place of the one that Maven's settings name
    #[arg(long, value_name = "DIR")]
    repository: Option<PathBuf>,
}

impl InstallJar {
    pub fn execute(self) -> Outcome {
        let repository = path::absolute(self.repository.map_or_else(local_repository::find, Ok)?)?;
        let folder = repository.join("earlyret").join("earlyret").join(VERSION);
        // The POM goes last, since a build that finds it expects the rest.
        for (file, ending) in [(&JAR, ".jar"), (&SOURCES, "-sources.jar"), (&JAVADOC, "-javadoc.jar"), (&POM, ".pom")] {
            file.install_in(&folder, &format!("earlyret-{VERSION}{ending}"))?;
        }
        output::lines([format!("installed earlyret:earlyret:{VERSION} in {}", repository.display())])
    }
}
