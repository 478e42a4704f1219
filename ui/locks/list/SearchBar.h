#pragma once

#include "lockscope/inspect/snapshot/Grouping.h"

#include <QWidget>

class QActionGroup;
class QComboBox;
class QLineEdit;

namespace lockscope::ui {

/// The search box, and what to group by.
class SearchBar : public QWidget {
    Q_OBJECT

public:
    /// The action gets a button at the end.
    SearchBar(const QList<QAction*>& buttons, QAction* exportAction);

    [[nodiscard]] QString text() const;
    void setText(const QString& text);
    void focusSearch();

    [[nodiscard]] std::optional<inspect::GroupBy> grouping() const;
    /// For a menu. Choosing the one that is checked ends the grouping.
    [[nodiscard]] QList<QAction*> groupActions() const;

Q_SIGNALS:
    void textChanged();
    void lookUpRequested();
    /// Down was pressed.
    void listRequested();
    void groupingChanged();

private:
    void addGrouping(const char* name, const QString& choice, const QString& menuText, QKeyCombination keys);

    QLineEdit* m_search;
    QComboBox* m_grouping;
    QActionGroup* m_groupActions;
};

} // namespace lockscope::ui
