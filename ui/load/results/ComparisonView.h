#pragma once

#include "lockscope/report/Comparison.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class TextTable;

/// Two runs in a sentence, their figures side by side, and what was set differently.
class ComparisonView : public QWidget {
    Q_OBJECT

public:
    ComparisonView();

    /// `key` says which runs A and B are.
    void setComparison(const report::Comparison& comparison, const QString& key);

private:
    QLabel* m_sentence;
    TextTable* m_figures;
    TextTable* m_settings;
};

} // namespace lockscope::ui
