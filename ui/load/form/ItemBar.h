#pragma once

#include <QWidget>

class QTabBar;
class QToolButton;

namespace lockscope::ui {

/// A tab for each of a scenario's groups or faults, with buttons to add one and to remove the present one.
class ItemBar : public QWidget {
    Q_OBJECT

public:
    /// Its parts are named after `item`: `groups`, `group.add` and `group.remove`.
    ItemBar(const QString& item, const QString& title, const QString& addText, const QString& removeText);

    /// The list may have from `least` to `most` items. Neither of these two signals a change.
    void setTitles(const QStringList& titles, int least, int most);
    void setCurrent(size_t index);
    /// Only while there are any.
    [[nodiscard]] size_t current() const;

Q_SIGNALS:
    void currentChanged();
    void addRequested();
    void removeRequested();

private:
    QTabBar* m_tabs;
    QToolButton* m_add;
    QToolButton* m_remove;
};

} // namespace lockscope::ui
