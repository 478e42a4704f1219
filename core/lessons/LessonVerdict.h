#pragma once

#include "lockscope/base/text/Names.h"

namespace lockscope::lessons {

/// What a run came to, by the checker's counts.
struct LessonVerdict {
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

    bool operator==(const LessonVerdict&) const = default;
};

inline constexpr Names<LessonVerdict::Kind, 8> verdictNames{{{LessonVerdict::Kind::Stuck, "stuck"},
                                                             {LessonVerdict::Kind::ForeignRelease, "foreign-release"},
                                                             {LessonVerdict::Kind::Oversold, "oversold"},
                                                             {LessonVerdict::Kind::Fenced, "fenced"},
                                                             {LessonVerdict::Kind::Overlap, "overlap"},
                                                             {LessonVerdict::Kind::Stalled, "stalled"},
                                                             {LessonVerdict::Kind::RanTwice, "ran-twice"},
                                                             {LessonVerdict::Kind::Safe, "safe"}}};

} // namespace lockscope::lessons
