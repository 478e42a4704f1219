#include "lockscope/inspect/discovery/LockScan.h"

#include "lockscope/base/async/Wait.h"
#include "lockscope/inspect/discovery/AccessBudget.h"
#include "lockscope/inspect/discovery/KeyScan.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

/// A look under way takes several kilobytes, and keeps the rounds of the tracker waiting.
constexpr int mostLooksAtOnce = 2000;

/// Makes locks of the pages of one pass.
class PageSorter {
public:
    PageSorter(LockReader& reader, const LockScan& scan)
        : m_reader(reader)
        , m_scan(scan)
    {
    }

    [[nodiscard]] const ScanTally& tally() const { return m_tally; }

    [[nodiscard]] ScanTally finalTally() const
    {
        auto tally = m_tally;
        tally.skippedKeys = m_budget.skippedKeys();
        tally.skippedPatterns = m_budget.skippedPatterns();
        return tally;
    }

    Task<Result<>> visit(KeyPage page)
    {
        auto others = examineSparingly(candidatesIn(page).values(), Source::OtherKeys);
        page.keys.clear();
        m_tally.knownLocks += page.hashes.removeIf(m_scan.isKnown);
        const auto outcome = co_await examineSparingly(std::move(page.hashes), Source::Hashes);
        const auto outcomeOfOthers = co_await others;
        co_return outcome ? outcomeOfOthers : outcome;
    }

private:
    enum class Source { Hashes, OtherKeys };

    Task<Result<>> examineSparingly(QByteArrayList names, Source source)
    {
        QSet<QByteArray> locks;
        if (m_scan.spared == Eviction::None)
            co_return co_await examine(std::move(names), source, nullptr);
        const auto safe = co_await takeUnevictable(names, source);
        auto outcome = co_await examine(safe, source, nullptr);
        m_budget.offer(names.size());
        while (outcome && !names.isEmpty()) {
            const auto admitted = m_budget.admit(names);
            if (admitted.isEmpty() && !m_budget.hasReadsUnderWay())
                break;
            if (admitted.isEmpty()) {
                co_await m_budgetChanged.wait(m_reader.probe().client().scheduler());
                continue;
            }
            outcome = co_await examine(admitted, source, &locks);
            for (const auto& name : admitted)
                m_budget.noteRead(name, locks.contains(name));
            m_budgetChanged.notify();
        }
        m_budget.skip(names);
        co_return outcome;
    }

    /// PTTL does not count as an access. A name with no key stands for a queue or for permits.
    Task<QByteArrayList> takeUnevictable(QByteArrayList& names, Source source)
    {
        QByteArrayList safe;
        if (m_scan.spared == Eviction::AnyKey && source == Source::Hashes)
            co_return safe;
        std::vector<redis::FutureReply> asked;
        for (const auto& name : std::as_const(names))
            asked.push_back(m_reader.probe().client().send(redis::Command("PTTL", name)));
        QByteArrayList evictable;
        for (size_t index = 0; const auto& name : std::as_const(names)) {
            auto& pending = asked[index++];
            const auto ttl = co_await std::move(pending);
            const bool isSafe =
                !ttl || ttl->integer == absentKeyTtl || (ttl->integer < 0 && m_scan.spared == Eviction::KeysWithTtl);
            (isSafe ? safe : evictable) << name;
        }
        names = evictable;
        co_return safe;
    }

    Task<Result<>> examine(QByteArrayList names, Source source, QSet<QByteArray>* locks)
    {
        Sifted sifted{.likelyLocks = names};
        if (source == Source::Hashes) {
            auto asked = co_await siftHashes(m_reader.probe(), std::move(names), m_scan.asksIdleTimes);
            if (!asked)
                co_return fail(asked.error());
            sifted = std::move(*asked);
        }
        m_tally.unreadableKeys += sifted.unreadable;
        co_return co_await lookAtAll(sifted, source, locks);
    }

    Task<Result<>> lookAtAll(Sifted sifted, Source source, QSet<QByteArray>* locks)
    {
        std::vector<Task<>> looks;
        Result<> outcome;
        for (const auto& name : std::as_const(sifted.likelyLocks)) {
            while (m_looksUnderWay >= mostLooksAtOnce)
                co_await m_room.wait(m_reader.probe().client().scheduler());
            if (outcome)
                looks.push_back(lookAt(name, source, sifted.idleTimes.value(name), &outcome, locks));
        }
        for (auto& look : looks)
            co_await look;
        co_return outcome;
    }

    Task<> lookAt(QByteArray name, Source source, Duration idleFor, Result<>* outcome, QSet<QByteArray>* locks)
    {
        ++m_looksUnderWay;
        auto asked = source == Source::Hashes ? m_reader.lookUpHash(name) : m_reader.lookUp(name);
        auto look = co_await std::move(asked);
        if (--m_looksUnderWay == mostLooksAtOnce * 3 / 4)
            m_room.notify();

        if (look && locks != nullptr)
            *locks << name;
        if (look && source == Source::Hashes)
            look->idleFor = idleFor;
        if (look)
            take(std::move(*look));
        // A user who may not read strings at all can still list Redisson's locks.
        else if (concernsOneKey(look.error())
                 || (source == Source::OtherKeys && look.error().code == ErrorCode::Denied))
            m_tally.unreadableKeys += look.error().code == ErrorCode::Denied ? 1 : 0;
        else
            *outcome = fail(look.error());
    }

    [[nodiscard]] bool isWanted(const QByteArray& name) const
    {
        return matchesGlob(name, m_scan.match) || matchesGlob(withoutJavaFraming(name), m_scan.match);
    }

    /// The locks that the page's other keys may be, or belong to.
    QSet<QByteArray> candidatesIn(const KeyPage& page)
    {
        QSet<QByteArray> names;
        for (const auto& key : page.keys) {
            if (key.startsWith(keys::fencingTokenPrefix))
                ++m_tally.fencingCounters;
            else if (m_reader.rules().isWorthReading(key) && isWanted(key))
                names << key;
            for (const auto& name : keys::namesOfQueueOrPermits(key)) {
                if (isWanted(name))
                    names << name;
            }
        }
        if (!names.isEmpty()) {
            for (const auto& hash : page.hashes)
                names.remove(hash);
        }
        m_tally.knownLocks += names.removeIf(m_scan.isKnown);
        return names;
    }

    void take(LockState look)
    {
        const bool isTwin = isSecondTwin(look.name);
        m_tally.newLocks += look.isHeld() ? 1 : 0;
        if (look.isHeld() || !look.queue.isEmpty())
            m_scan.found(std::move(look));
        else if (look.queueIsHidden && !isTwin)
            ++m_tally.unreadableKeys;
        else if (!look.leftovers.isEmpty() && !isTwin)
            ++m_tally.leftoverQueues;
    }

    LockReader& m_reader;
    const LockScan& m_scan;
    ScanTally m_tally;
    int m_looksUnderWay = 0;
    AsyncEvent m_room;
    AccessBudget m_budget;
    AsyncEvent m_budgetChanged;
};

Task<Result<ScanTally>> runPass(LockReader& reader, LockScan scan, std::stop_token stop)
{
    constexpr auto timeToTell = 200ms;
    PageSorter sorter(reader, scan);
    auto startedAt = now();
    double before = 0;
    KeyScan keys{.match = scan.match};
    keys.serverShare = [&] { return sorter.tally().showsTurnover() ? scan.shareInTurnover : scan.serverShare; };
    keys.visit = [&sorter](KeyPage page) { return sorter.visit(std::move(page)); };
    keys.progressed = [&](double progress) {
        // The pass has started again.
        if (progress < before)
            startedAt = now();
        before = progress;
        const auto spent = now() - startedAt;
        std::optional<Duration> timeLeft;
        if (progress > 0 && spent >= timeToTell)
            timeLeft = fromSeconds(toSeconds(spent) * (1 - progress) / progress);
        scan.progressed(progress, timeLeft);
    };
    const auto pass = co_await scanKeys(reader.probe().client(), keys, stop);
    co_return pass.map([&] { return sorter.finalTally(); });
}

} // namespace

std::optional<qint64> ScanTally::estimateIfFarMoreThan(qint64 listed) const
{
    const auto all = knownLocks + newLocks;
    const bool isBehind = showsTurnover() && newLocks > all / 5 && all - listed > std::max<qint64>(all * 15 / 100, 50);
    return isBehind ? std::optional(all) : std::nullopt;
}

Task<Result<ScanTally>> scanForLocks(LockReader& reader, LockScan scan, std::stop_token stop)
{
    return runPass(reader, std::move(scan), std::move(stop));
}

} // namespace lockscope::inspect
