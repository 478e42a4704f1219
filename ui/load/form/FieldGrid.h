#pragma once

#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

/// How a grid reaches one table of a scenario, by the keys of the file.
struct Binding {
    std::function<QString(const QString& key)> value;
    std::function<Result<>(const QString& key, const QString& text)> assign;
    /// A field that does not matter is greyed out.
    std::function<bool(const QString& key)> matters = [](const QString&) { return true; };
    std::function<QList<double>(const QString& key)> thumbnail = [](const QString&) { return QList<double>(); };

    /// To whichever table `table` gives at the time.
    template <typename Getter>
    static Binding to(const Getter& table)
    {
        return {
            .value = [table](const QString& key) { return load::valueOf(table(), key); },
            .assign = [table](const QString& key, const QString& text) { return load::setValue(table(), key, text); }};
    }
};

/// Labelled inputs that edit a table as the user types. Text that cannot be read leaves the last good value there.
class FieldGrid : public QWidget {
    Q_OBJECT

public:
    /// Each input is named `prefix` and its key.
    FieldGrid(load::FormSection section, const QString& prefix, Binding binding);

    /// Replaces all text, readable or not, with the table's values.
    void showValues();
    /// The same for one field.
    void showValue(const QString& key);
    /// With the thumbnails, which also depend on other fields.
    void showWhatMatters();
    void setChoices(const QString& key, const QList<load::FormChoice>& choices);

    /// Marks the fields that cannot be read, and those whose keys follow `path` in a problem. It names the former.
    QStringList mark(const std::vector<load::ScenarioProblem>& problems, const QString& path);

Q_SIGNALS:
    void edited(const QString& key);
    /// The user has left a field, or made a choice.
    void editingFinished();

private:
    struct Input {
        load::FormField field;
        QLabel* label;
        QWidget* editor;
        QString error;
        bool hasProblem = false;
    };

    QWidget* makeEditor(const load::FormField& field, const QString& name);
    void finishEditing(const QString& key, const QString& text);
    void take(const QString& key, const QString& text);
    [[nodiscard]] Input& inputFor(const QString& key);

    Binding m_binding;
    std::vector<Input> m_inputs;
};

} // namespace lockscope::ui
