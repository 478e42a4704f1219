#pragma once

#include "ui/widgets/MessageBar.h"

namespace lockscope::ui {

/// What stands in for content that is not there: why, and what to do next.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    EmptyState();

    void explain(const QString& icon, const QString& title, const QString& text, Remedy remedy = {});

private:
    IconView* m_icon;
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_remedyButton;
    Remedy m_remedy;
};

} // namespace lockscope::ui
