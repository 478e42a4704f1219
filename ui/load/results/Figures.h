#pragma once

#include "lockscope/report/Summary.h"
#include "ui/theme/Theme.h"

#include <QFrame>

#include <array>

class QFormLayout;
class QLabel;

namespace lockscope::ui {

class TextTable;

/// One figure, large, under its name.
class Tile : public QFrame {
    Q_OBJECT

public:
    Tile();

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

} // namespace lockscope::ui
