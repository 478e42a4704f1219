#pragma once

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::ui {

/// One input of the scenario form. Its text is what the file has after the `=`.
struct FormField {
    struct Choice {
        QString text;
        QString label;
    };

    /// The key in the scenario file.
    QString key;
    QString label;
    /// In sixths of the form's width.
    int span = 2;
    QString help;
    /// What leaving it empty means.
    QString placeholder;
    /// Without any, the value is typed.
    QList<Choice> choices;
};

enum class Section { Run, AdvancedRun, Group, AdvancedGroup, Fault, Thresholds, SelfStop };

[[nodiscard]] QList<FormField> fieldsOf(Section section);

/// Whether a group's key has any effect, given its other values.
[[nodiscard]] bool mattersTo(const load::Group& group, const QString& key);

} // namespace lockscope::ui
