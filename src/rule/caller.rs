//! Which code an `in` clause stands for.

use super::{Caller, Parameters, Target};

impl Caller {
    pub fn is_wildcard(&self) -> bool {
        matches!(self, Self::Target(target) if target.class_is_wildcard() || target.method == "*")
    }

    /// Each way to read it. A class stands for all of its methods, and those of the classes nested in it.
    pub fn targets(&self) -> Vec<Target> {
        let whole = |class: String| {
            let nested = format!("{class}$*");
            [class, nested].map(|class| Target { class, method: "*".to_owned(), parameters: Parameters::Any })
        };
        // Kotlin's source has a companion's functions under the name of its class.
        let with_companion = |target: &Target| {
            [target.clone(), Target { class: format!("{}$Companion", target.class), ..target.clone() }]
        };
        match self {
            Self::Class(class) => whole(class.clone()).into(),
            Self::Target(target @ Target { class, method, parameters: Parameters::Any })
                if !method.starts_with('<') =>
            {
                with_companion(target).into_iter().chain(whole(format!("{class}.{method}"))).collect()
            }
            Self::Target(target) if target.method.starts_with('<') => vec![target.clone()],
            Self::Target(target) => with_companion(target).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rule::parse_rule;

    fn covers(caller: &str, class: &str, method: &str) -> bool {
        let caller = parse_rule(&format!("a.B.m = 1 in {caller} times 1")).unwrap().rule.clauses.caller.unwrap();
        caller.targets().iter().any(|target| target.matches_class(class) && target.matches_name(method))
    }

    #[test]
    fn a_caller_is_a_method_a_class_or_a_package() {
        for (caller, class, method, expected) in [
            ("c.D.run", "c.D", "run", true),
            ("c.D.run", "c.D", "stop", false),
            ("c.D.run", "c.D$1", "run", false),
            ("c.D", "c.D", "<clinit>", true),
            ("c.D", "c.D$1", "run", true),
            ("c.D", "c.De", "run", false),
            ("Main", "Main$Inner", "run", true),
            ("c.*", "c.D", "run", true),
            ("c.*", "c.d.E", "run", false),
            ("c.**", "c.d.E", "<init>", true),
        ] {
            assert_eq!(covers(caller, class, method), expected, "{caller}: {class}.{method}");
        }
    }
}
