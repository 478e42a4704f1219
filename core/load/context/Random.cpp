#include "lockscope/load/context/Random.h"

#include <cmath>
#include <numbers>

namespace lockscope::load::engine {

Duration cappedAtAYear(double seconds)
{
    return fromSeconds(std::min(seconds, toSeconds(std::chrono::years(1))));
}

quint64 Random::operator()()
{
    auto bits = m_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

Random Random::branch(quint64 number) const
{
    return Random(Random(Random(m_state)() + number)());
}

double Random::fraction()
{
    return static_cast<double>((*this)() >> 11) * 0x1p-53;
}

double Random::exponential()
{
    return -std::log1p(-fraction());
}

// The Box-Muller transform.
double Random::normal()
{
    const double radius = std::sqrt(2 * exponential());
    return radius * std::cos(2 * std::numbers::pi * fraction());
}

Duration Random::draw(const Distribution& distribution)
{
    switch (distribution.shape) {
    case Distribution::Shape::Exponential:
        return fromSeconds(toSeconds(distribution.value) * exponential());
    case Distribution::Shape::Uniform:
        return distribution.value + fromSeconds(toSeconds(distribution.upTo - distribution.value) * fraction());
    case Distribution::Shape::LogNormal:
        return cappedAtAYear(toSeconds(distribution.value) * std::exp(distribution.sigma() * normal()));
    case Distribution::Shape::Fixed:
        break;
    }
    return distribution.value;
}

Picker::Picker(const LockUse& use, analysis::LockId first)
    : m_use(use)
    , m_first(first)
{
    if (use.pick.shape != Pick::Shape::Zipf)
        return;
    double sum = 0;
    for (int rank = 1; rank <= use.keys.value_or(0); ++rank)
        m_zipfSums.push_back(sum += std::pow(rank, -use.pick.exponent));
}

void Picker::pick(Random& random, int contender, std::vector<analysis::LockId>& picked) const
{
    // A steep distribution may never yield enough different names, so after some tries the next free one will do.
    constexpr int redraws = 16;
    const int most = m_use.namesTaken();
    const int least = std::min(m_use.leastTake.value_or(most), most);
    const int count = least < most ? least + random.below(most - least + 1) : most;
    picked.clear();
    for (int index = 0; index < count; ++index) {
        int rank = m_use.keys ? drawRank(random) : contender * most + index;
        for (int tries = 0; std::ranges::count(picked, m_first + rank) > 0; ++tries)
            rank = tries < redraws ? drawRank(random) : (rank + 1) % *m_use.keys;
        picked.push_back(m_first + rank);
    }
    if (m_use.order == Order::Sorted)
        std::ranges::sort(picked);
    else if (m_use.order == Order::Reversed)
        std::ranges::sort(picked, std::greater());
    else
        std::ranges::shuffle(picked, random);
}

int Picker::drawRank(Random& random) const
{
    const auto& pick = m_use.pick;
    switch (pick.shape) {
    case Pick::Shape::Zipf:
        return static_cast<int>(std::ranges::lower_bound(m_zipfSums, random.fraction() * m_zipfSums.back())
                                - m_zipfSums.begin());
    case Pick::Shape::Hot:
        return random.fraction() < pick.share ? random.below(pick.hot)
                                              : pick.hot + random.below(*m_use.keys - pick.hot);
    case Pick::Shape::Uniform:
        break;
    }
    return random.below(*m_use.keys);
}

} // namespace lockscope::load::engine
