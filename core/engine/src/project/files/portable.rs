//! Which names of files and folders every system can store, and which it can tell apart.

use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;

/// Why Windows cannot store a name, or a path with `/` between its parts, as in "Windows reserves
/// the name `con` for a device".
pub fn why_not_portable(path: &str) -> Option<String> {
    path.split('/').find_map(|name| {
        let base = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
        if let Some(sign) = name.chars().find(|c| r#"<>:"\|?*"#.contains(*c)) {
            Some(format!("Windows forbids `{sign}` in a name"))
        } else if let Some(control) = name.chars().find(|c| *c < ' ') {
            Some(format!(
                "Windows forbids the control character U+{:04X} in a name",
                u32::from(control)
            ))
        } else if name.ends_with(['.', ' ']) {
            Some("Windows drops a dot or space at the end of a name".to_owned())
        } else {
            is_device(base).then(|| format!("Windows reserves the name `{base}` for a device"))
        }
    })
}

fn is_device(base: &str) -> bool {
    let base = base.to_ascii_uppercase();
    let port = base.strip_prefix("COM").or(base.strip_prefix("LPT"));
    matches!(&*base, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|it| matches!(it.parse(), Ok('1'..='9' | '¹' | '²' | '³')))
}

/// Equal for two names or paths that differ only in letter case or in how accents are stored, and
/// so may be one on Windows or macOS.
pub fn clash_key(path: &str) -> String {
    // Unicode's canonical caseless match.
    UniCase::new(path.nfd().collect::<String>()).to_folded_case().nfd().collect()
}

#[cfg(test)]
mod tests {
    use super::{clash_key, why_not_portable};

    #[test]
    fn knows_what_windows_refuses() {
        let refused = "con|Aux.actor|nul .a.b|a/COM1/b|lpt²|a:b|a?|a\\b|a\tb|a./b|a /b|conin$";
        refused.split('|').for_each(|path| assert!(why_not_portable(path).is_some(), "{path}"));
        let fine = "console|icon.actor|com10|com|a.con|a .actor|é/体 力.actor";
        fine.split('|').for_each(|path| assert_eq!(why_not_portable(path), None));
    }

    #[test]
    fn case_and_composition_clash_but_other_letters_do_not() {
        for (a, b) in
            [("É/a", "e\u{301}/A"), ("οδοσ", "ΟΔΟΣ"), ("οδος", "οδοσ"), ("ſ", "S"), ("Жук", "жУК")]
        {
            assert_eq!(clash_key(a), clash_key(b));
        }
        for (a, b) in [("é", "e"), ("kır", "kir")] {
            assert_ne!(clash_key(a), clash_key(b));
        }
    }
}
