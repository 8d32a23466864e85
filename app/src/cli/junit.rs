//! Test results as JUnit XML, which build servers read.

/// One run of one scenario.
pub(super) struct Case {
    pub(super) name: String,
    /// Each a headline and the details.
    pub(super) failures: Vec<(String, String)>,
    /// Warnings and flags.
    pub(super) remarks: Vec<String>,
}

pub(super) fn document(suite: &str, cases: &[Case]) -> String {
    let (suite, failed) =
        (escaped(suite), cases.iter().filter(|case| !case.failures.is_empty()).count());
    let counts = format!(r#"tests="{}" failures="{failed}""#, cases.len());
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!("<testsuites {counts}>"),
        format!(r#"  <testsuite name="{suite}" {counts}>"#),
    ];
    for case in cases {
        lines.push(format!(r#"    <testcase classname="{suite}" name="{}">"#, escaped(&case.name)));
        // Most readers take only one failure for each case.
        if let Some((headline, _)) = case.failures.first() {
            let all: Vec<_> = case
                .failures
                .iter()
                .map(|(headline, details)| format!("{headline}\n{details}"))
                .collect();
            lines.push(format!(
                r#"      <failure message="{}">{}</failure>"#,
                escaped(headline),
                escaped(&all.join("\n\n"))
            ));
        }
        if !case.remarks.is_empty() {
            lines.push(format!(
                "      <system-err>{}</system-err>",
                escaped(&case.remarks.join("\n"))
            ));
        }
        lines.push("    </testcase>".to_owned());
    }
    lines.join("\n") + "\n  </testsuite>\n</testsuites>\n"
}

/// XML cannot hold most control characters in any spelling.
fn escaped(text: &str) -> String {
    let is_illegal = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let legal = text.replace(is_illegal, "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
