#include "lockscope/inspect/discovery/AccessBudget.h"

#include "lockscope/inspect/text/Grouping.h"

namespace lockscope::inspect {

QByteArrayList AccessBudget::admit(QByteArrayList& names)
{
    constexpr qint64 sampleSize = 3;
    const auto limit = std::max<qint64>(m_offered / 100, 1000);
    QByteArrayList admitted;
    names.removeIf([&](const QByteArray& name) {
        const auto pattern = patternOf(name);
        const auto sample = m_samples.value(pattern);
        // The likelier a key is to be a lock, the more of the budget is open to it.
        auto percent = sample.admitted < sampleSize ? 90 : 40;
        if (sample.locks > 0)
            percent = sample.others == 0 ? 100 : 70;
        if (m_spent * 100 >= limit * percent)
            return false;
        ++m_samples[pattern].admitted;
        ++m_spent;
        admitted << name;
        return true;
    });
    m_underWay += admitted.size();
    return admitted;
}

void AccessBudget::noteRead(const QByteArray& name, bool isLock)
{
    auto& sample = m_samples[patternOf(name)];
    ++(isLock ? sample.locks : sample.others);
    --m_underWay;
    m_spent -= isLock ? 1 : 0;
    m_offered -= isLock ? 1 : 0;
}

void AccessBudget::skip(const QByteArrayList& names)
{
    constexpr qsizetype mostPatterns = 1000;
    m_skipped += names.size();
    for (const auto& name : names) {
        if (const auto pattern = patternOf(name);
            m_skippedByPattern.size() < mostPatterns || m_skippedByPattern.contains(pattern))
            ++m_skippedByPattern[pattern];
    }
}

QByteArrayList AccessBudget::skippedPatterns() const
{
    auto patterns = m_skippedByPattern.keys();
    std::ranges::sort(patterns, {},
                      [this](const QByteArray& one) { return std::pair(-m_skippedByPattern.value(one), one); });
    return patterns;
}

} // namespace lockscope::inspect
