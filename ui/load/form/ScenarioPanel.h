#pragma once

#include "ui/load/form/SweepForm.h"

#include <QWidget>

class QAction;
class QComboBox;

namespace lockscope::ui {

class MessageBar;
class ScenarioForm;

/// Chooses, opens, edits and saves the scenario. An edit makes a draft in the list, so choosing another loses nothing.
class ScenarioPanel : public QWidget {
    Q_OBJECT

public:
    ScenarioPanel();

    /// A file or a built-in name. After an error, the scenario stays as it was.
    [[nodiscard]] Result<> open(const QString& pathOrName);
    [[nodiscard]] Result<> save(const QString& path);
    /// Adds a scenario that comes from no file, under its name and a word on where it is from.
    void adopt(const load::Scenario& scenario, const QString& origin);

    [[nodiscard]] const load::Scenario& scenario() const;
    /// Shows what keeps the scenario from running, and says whether it can run.
    bool check();

    /// Nothing unless the user has turned to a sweep or a search.
    [[nodiscard]] std::optional<SweepForm::Mode> sweepInView() const;
    /// Switches to it. With no plan, it shows why.
    std::optional<load::SweepPlan> showSweep(SweepForm::Mode mode);
    /// The titles of the drafts that have changed since they were saved.
    [[nodiscard]] QStringList unsaved() const;

    [[nodiscard]] QList<QAction*> menuActions() const { return {m_open, m_save}; }

Q_SIGNALS:
    void changed();
    void fileUsed(const QString& path);
    void fileFailed(const lockscope::Error& error);

private:
    struct ListedScenario {
        load::Scenario scenario;
        QString path;
        bool isDraft = false;
        bool isUnsaved = false;
    };

    void askToOpen();
    void askToSave();
    void addFile(const load::Scenario& scenario, const QString& path);
    void addEntry(const QString& title, ListedScenario entry);
    void showEntry();
    void keepEdit();
    [[nodiscard]] ListedScenario& entry();

    std::vector<ListedScenario> m_entries;
    QComboBox* m_picker;
    ScenarioForm* m_form;
    MessageBar* m_problems;
    QAction* m_open;
    QAction* m_save;
};

} // namespace lockscope::ui
