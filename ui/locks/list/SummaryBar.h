#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

#include <QWidget>

class QActionGroup;
class QLabel;
class QToolButton;

namespace lockscope::ui {

class CountTile;

/// The answer in one sentence, and a tile for each health, which counts its locks and shows only those while it is
/// chosen. No search changes either.
class SummaryBar : public QWidget {
    Q_OBJECT

public:
    SummaryBar();

    /// Empty for all locks.
    [[nodiscard]] std::optional<inspect::LockHealth> filter() const;
    void showAll();
    /// The same choice, for a menu.
    [[nodiscard]] QList<QAction*> choices() const;

    void showSnapshot(const inspect::Snapshot& snapshot);
    /// For when no count is known.
    void showUnknown(const QString& headline);
    /// They are counted on a button, so that they take no room from the list.
    void showWarnings(const QStringList& warnings);

Q_SIGNALS:
    void changed();
    void warningsRequested();

private:
    void addTile(inspect::LockHealth health, const QString& help);
    void applyChoice();

    QLabel* m_headline;
    QToolButton* m_warnings;
    std::map<inspect::LockHealth, CountTile*> m_tiles;
    QActionGroup* m_choices;
};

} // namespace lockscope::ui
