#pragma once

#include "lockscope/connections/Diagnosis.h"

#include <QWidget>

namespace lockscope::ui {

class Badge;

/// The steps of a connection test, in a row: passed, failed or not reached.
class StepsView : public QWidget {
    Q_OBJECT

public:
    StepsView();

    /// An empty diagnosis shows nothing.
    void setDiagnosis(const connections::Diagnosis& diagnosis);

private:
    std::array<Badge*, connections::stepNames.size()> m_badges{};
};

} // namespace lockscope::ui
