#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/Scenario.h"

#include <QList>

namespace lockscope::ui {

/// One input of the scenario form. Its text is what the file has after the `=`.
struct Field {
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
    /// Whether it has any effect on this group. Left out: always.
    bool (*appliesTo)(const load::Group&) = nullptr;
};

enum class Section { Run, Group, AdvancedGroup, AdvancedRun };

[[nodiscard]] QList<Field> fieldsOf(Section section);

/// What load::valueOf() and load::setValue() are to a group.
[[nodiscard]] QString runValue(const load::Scenario& scenario, const QString& key);
[[nodiscard]] Result<> setRunValue(load::Scenario& scenario, const QString& key, const QString& text);

} // namespace lockscope::ui
