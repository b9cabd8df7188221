//! How deep the checker and the compiler have to recurse for a rule.

use super::{Action, Expression, Key, Rule};

impl Rule {
    /// That of its tallest expression.
    pub fn height(&self) -> usize {
        let value = match &self.action {
            Action::Return(value) | Action::Throw(value) => Some(value),
            Action::Void | Action::Proceed | Action::Continue => None,
        };
        tallest(value.into_iter().chain(&self.clauses.when).chain(&self.clauses.statements))
    }
}

fn tallest<'e>(expressions: impl IntoIterator<Item = &'e Expression>) -> usize {
    expressions.into_iter().map(height).max().unwrap_or(0)
}

fn height(expression: &Expression) -> usize {
    use Expression::*;
    1 + match expression {
        Literal(_) | Number(..) | Default | Class(_) => 0,
        Path(names) => names.len(),
        New { arguments: many, .. } | Call { arguments: many, .. } | List(many) | Any(many) | All(many) => {
            tallest(many)
        }
        Not(one) | Matches(one, _) | Member(one, _) | Unary(_, one) | Cast(_, one) | InstanceOf(one, _) => height(one),
        Compare(one, _, other) | Contains(one, other) | Index(one, other) => height(one).max(height(other)),
        Binary(one, _, other) | Assign(one, _, other) => height(one).max(height(other)),
        Invoke(receiver, _, arguments) => height(receiver).max(tallest(arguments)),
        Conditional(parts) => tallest(&**parts),
        Entries(entries) => {
            let keys = entries.iter().filter_map(|(key, _)| if let Key::Value(key) = key { Some(key) } else { None });
            tallest(keys.chain(entries.iter().map(|(_, value)| value)))
        }
    }
}
