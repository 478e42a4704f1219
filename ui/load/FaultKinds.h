#pragma once

#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::ui {

/// How the window offers a kind of fault.
struct FaultOffer {
    load::Fault::Kind kind;
    /// What a run records when it strikes.
    load::TimelineMark::Kind mark;
    /// For a button.
    QString name;
    QString effect;
};

[[nodiscard]] QList<FaultOffer> faultOffers();
[[nodiscard]] FaultOffer offerOf(load::Fault::Kind kind);

/// The fault as one of another kind, without what that kind does not take, and with what it needs.
[[nodiscard]] load::Fault withKind(load::Fault fault, load::Fault::Kind kind);

/// Long enough for a lock of this group to expire while its holder is away.
[[nodiscard]] Duration pastTheLeaseOf(const load::Group& group);

/// What a group is called in the window.
[[nodiscard]] QString groupTitle(const load::Scenario& scenario, size_t group);

} // namespace lockscope::ui
