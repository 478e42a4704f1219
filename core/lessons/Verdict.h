#pragma once

#include "lockscope/base/Names.h"

namespace lockscope::lessons {

/// What a run came to, by the checker's counts.
struct Verdict {
    /// The first that applies.
    enum class Kind {
        Stuck,          ///< Nobody is inside, and nobody gets in.
        ForeignRelease, ///< One deleted another's lock.
        Oversold,
        Fenced, ///< Holders overlapped, and the stock refused the stale write.
        Overlap,
        Stalled,  ///< MultiLocks waited for each other.
        RanTwice, ///< A scheduled job ran more than once in a tick.
        Safe,
    };

    Kind kind = Kind::Safe;
    /// Up to three words: `Oversold by 2`.
    QString title;
    /// The figures, as a sentence or two.
    QString sentence;

    [[nodiscard]] bool isGood() const { return kind == Kind::Safe || kind == Kind::Fenced; }

    bool operator==(const Verdict&) const = default;
};

inline constexpr Names<Verdict::Kind, 8> verdictNames{{{Verdict::Kind::Stuck, "stuck"},
                                                       {Verdict::Kind::ForeignRelease, "foreign-release"},
                                                       {Verdict::Kind::Oversold, "oversold"},
                                                       {Verdict::Kind::Fenced, "fenced"},
                                                       {Verdict::Kind::Overlap, "overlap"},
                                                       {Verdict::Kind::Stalled, "stalled"},
                                                       {Verdict::Kind::RanTwice, "ran-twice"},
                                                       {Verdict::Kind::Safe, "safe"}}};

} // namespace lockscope::lessons
