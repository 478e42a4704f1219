#pragma once

#include "ui/theme/Theme.h"

#include <QDialog>

class QFormLayout;
class QHBoxLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace lockscope::ui {

/// Asks before something that cannot be undone. It lists the facts, and Cancel is the default.
/// Show it with open(): it deletes itself when it closes.
class ConfirmDialog : public QDialog {
    Q_OBJECT

public:
    ConfirmDialog(const QString& question, const QString& action, QWidget* parent);

    QLabel* addFact(const QString& name, const QString& value, TextStyle style = TextStyle::Body);
    void addField(const QString& name, QWidget* field);
    /// Under the facts, across the dialog.
    void addNote(QWidget* note);
    /// For what is easily undone: the action is the default, and is not drawn as a danger.
    void markHarmless();

    void reject() override;

protected:
    /// Another way on, at the other end of the row of buttons.
    [[nodiscard]] QPushButton* addButton(const QString& text);
    /// While an answer is awaited, the dialog can be neither confirmed nor closed.
    void setWaiting(bool isWaiting);
    [[nodiscard]] QPushButton* confirmButton() const { return m_confirm; }
    [[nodiscard]] QPushButton* cancelButton() const { return m_cancel; }

private:
    QFormLayout* m_facts;
    QVBoxLayout* m_notes;
    QHBoxLayout* m_buttons;
    QPushButton* m_confirm;
    QPushButton* m_cancel;
    bool m_isWaiting = false;
};

} // namespace lockscope::ui
