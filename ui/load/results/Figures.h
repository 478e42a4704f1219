#pragma once

#include "lockscope/report/compare/Comparison.h"
#include "lockscope/report/text/Summary.h"
#include "ui/theme/Theme.h"

#include <QFrame>

#include <array>

class QFormLayout;
class QLabel;

namespace lockscope::ui {

class TextTable;

/// One figure, large, under its name.
class FigureTile : public QFrame {
    Q_OBJECT

public:
    FigureTile();

    void setFigure(const QString& name, const QString& value, Tone tone = Tone::Text);

private:
    QLabel* m_name;
    QLabel* m_value;
};

/// All of a run's figures, a line each in two columns, under those of its groups.
class FigureGrid : public QWidget {
    Q_OBJECT

public:
    FigureGrid();

    void setResult(const load::RunResult& result);

private:
    void showFigures(const QList<report::Figure>& figures);

    TextTable* m_groups;
    std::array<QFormLayout*, 2> m_columns{};
    QList<std::pair<QLabel*, QLabel*>> m_rows;
};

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
