#pragma once

#include "lockscope/load/scenario/ScenarioFile.h"

#include <QWidget>

#include <array>

class QComboBox;
class QLabel;
class QLineEdit;

namespace lockscope::ui {

class Thumbnail;

/// Edits a value that has several shapes, such as a distribution: a choice of shape, its parameters, and a thumbnail.
class ShapePicker : public QWidget {
    Q_OBJECT

public:
    /// Its inputs are named `name.shape`, `name` and `name.2`.
    ShapePicker(const load::FormField& field, const QString& name);

    /// As in the scenario file. Setting it signals nothing.
    [[nodiscard]] QString text() const;
    void setText(const QString& text);
    void setThumbnail(const QList<double>& bars);
    void markProblem(bool hasProblem);

Q_SIGNALS:
    void textChanged(const QString& text);
    void editingFinished();

private:
    void showShape(qsizetype index, const QStringList& values);

    QList<load::FormShape> m_shapes;
    QComboBox* m_choice;
    std::array<std::pair<QLabel*, QLineEdit*>, 2> m_parameters{};
    Thumbnail* m_thumbnail;
};

} // namespace lockscope::ui
