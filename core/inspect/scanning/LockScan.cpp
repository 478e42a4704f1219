#include "lockscope/inspect/scanning/LockScan.h"

#include "lockscope/inspect/Glob.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/inspect/scanning/KeyScan.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

using Looks = std::vector<Task<Result<LockState>>>;

/// Makes locks of the pages of one pass.
class PageSorter {
public:
    PageSorter(LockReader& reader, const LockScan& scan)
        : m_reader(reader)
        , m_scan(scan)
    {
    }

    [[nodiscard]] const ScanTally& tally() const { return m_tally; }

    Task<Result<>> visit(KeyPage page)
    {
        Looks looks;
        for (const auto& name : candidatesIn(page))
            looks.push_back(m_reader.lookUp(name));
        page.keys.clear();
        const auto otherKeys = looks.size();
        // An unpaced pass is the first, and knows next to none.
        if (m_scan.serverShare < 1)
            page.hashes.removeIf(m_scan.isKnown);

        const auto sifted = co_await siftHashes(m_reader.probe(), std::move(page.hashes));
        if (sifted) {
            m_tally.unreadableKeys += sifted->unreadable;
            for (const auto& name : sifted->likelyLocks)
                looks.push_back(m_reader.lookUpHash(name));
        }
        auto outcome = sifted.map([](const Sifted&) {});
        for (size_t index = 0; index < looks.size(); ++index) {
            auto look = co_await looks[index];
            if (look)
                take(std::move(*look));
            // A user who may not read strings at all can still list Redisson's locks.
            else if (concernsOneKey(look.error()) || (index < otherKeys && look.error().code == ErrorCode::Denied))
                m_tally.unreadableKeys += look.error().code == ErrorCode::Denied ? 1 : 0;
            else
                outcome = fail(look.error());
        }
        co_return outcome;
    }

private:
    [[nodiscard]] bool isWanted(const QByteArray& name) const
    {
        return (matchesGlob(name, m_scan.match) || matchesGlob(withoutJavaFraming(name), m_scan.match))
            && !m_scan.isKnown(name);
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
        return names;
    }

    void take(LockState look)
    {
        // `a` and `{a}` share a queue, which counts once.
        const bool isTwin = look.name.startsWith('{') && twinOf(look.name);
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
};

Task<Result<ScanTally>> runPass(LockReader& reader, LockScan scan, std::stop_token stop)
{
    constexpr auto timeToTell = 200ms;
    PageSorter sorter(reader, scan);
    auto startedAt = now();
    double before = 0;
    KeyScan keys{.match = scan.match, .serverShare = scan.serverShare};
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
    co_return pass.map([&] { return sorter.tally(); });
}

} // namespace

Task<Result<ScanTally>> scanForLocks(LockReader& reader, LockScan scan, std::stop_token stop)
{
    return runPass(reader, std::move(scan), std::move(stop));
}

} // namespace lockscope::inspect
