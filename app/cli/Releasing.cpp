#include "cli/Releasing.h"

namespace lockscope::cli {

ExitStatus statusAfter(inspect::ReleaseOutcome outcome)
{
    using enum inspect::ReleaseOutcome;
    if (outcome == Released)
        return ExitStatus::Done;
    return outcome == Failed || outcome == Unknown ? ExitStatus::ServerTrouble : ExitStatus::No;
}

tl::unexpected<Error> noTerminalToAskOn()
{
    return fail(ErrorCode::InvalidInput, Tr::tr("There is no terminal to ask on. Add --yes to release."));
}

tl::unexpected<Error> calledOff()
{
    return fail(ErrorCode::Cancelled, Tr::tr("Nothing was released."));
}

} // namespace lockscope::cli
