//! Lets errors advise the flags of the `inventory-pack` program, which the task runner passes on too.

use crate::{Decision, ReadOptions, Setting};

impl ReadOptions {
    /// Names each setting and decision by the program's flag for it.
    #[doc(hidden)]
    pub fn with_flag_names(self) -> Self {
        self.with_setting_names(flag_for).with_decision_names(flag_deciding)
    }
}

/// The flag that gives a setting.
fn flag_for(setting: Setting) -> String {
    match setting {
        Setting::Container => "`--container WxH`".into(),
        Setting::Bar => "`--bar LENGTH`".into(),
        Setting::Stock => "`--stock`".into(),
        Setting::UnlimitedCopies => "`--copies unlimited`".into(),
        Setting::AllRequired => "`--all`".into(),
        Setting::Encoding => common_parse::ENCODING_FLAG.into(),
        Setting::Format(None) => "`--format`".into(),
        Setting::Format(Some(format)) => format!("`--format {format}`"),
        Setting::StockWorksheet => "`--stock-worksheet`".into(),
        Setting::CutList => "`inventory-pack cut`".into(),
    }
}

/// The flag that makes a decision, quoted so that it can be pasted into a shell.
fn flag_deciding(decision: &Decision) -> String {
    let (setting, value) = decision.setting();
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    if value.is_empty() {
        format!("--{setting}")
    } else if value.chars().all(|letter| letter.is_alphanumeric() || "=:/._-+".contains(letter)) {
        format!("--{setting}{joint}{value}")
    } else if value.contains(['"', '$', '`', '\\', '!']) {
        format!("--{setting}{joint}'{}'", value.replace('\'', r"'\''"))
    } else {
        // The shells of Windows know no single quotes.
        format!("--{setting}{joint}\"{value}\"")
    }
}
