#pragma once

#include "lockscope/report/Summary.h"
#include "ui/theme/Theme.h"

#include <QFrame>

class QFormLayout;
class QLabel;

namespace lockscope::ui {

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

/// Many figures, a line each.
class FigureGrid : public QWidget {
    Q_OBJECT

public:
    FigureGrid();

    void setFigures(const QList<report::Figure>& figures);

private:
    QFormLayout* m_form;
    QList<std::pair<QLabel*, QLabel*>> m_rows;
};

} // namespace lockscope::ui
