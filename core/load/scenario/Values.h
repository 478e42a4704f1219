#pragma once

#include "lockscope/load/scenario/Scenario.h"
#include "lockscope/toml/Toml.h"

/// Each type of value in a scenario file: read() takes it from TOML, and spell() writes it as TOML. What is left out is
/// spelled as an empty string.
namespace lockscope::load::format {

/// A number of names, or "own".
struct PoolSize {
    std::optional<int>& keys;
};

/// A number, or a range of them.
struct TakeCount {
    int& most;
    std::optional<int>& least;
};

/// A duration, or "never".
struct LeaseTerm {
    std::optional<Milliseconds>& lease;
};

template <typename Enum, size_t Count>
struct EnumValue {
    Enum& value;
    const Names<Enum, Count>& names;
};
template <typename Enum, size_t Count>
EnumValue(Enum&, const Names<Enum, Count>&) -> EnumValue<Enum, Count>;

Result<> read(const toml::node& node, QString& text);
Result<> read(const toml::node& node, qint64& number);
Result<> read(const toml::node& node, int& number);
Result<> read(const toml::node& node, double& number);
Result<> read(const toml::node& node, Duration& duration);
Result<> read(const toml::node& node, Milliseconds& duration);
Result<> read(const toml::node& node, Distribution& distribution);
Result<> read(const toml::node& node, Pick& pick);
Result<> read(const toml::node& node, std::vector<Ramp>& ramps);
Result<> read(const toml::node& node, IterationStep& step);
Result<> read(const toml::node& node, Locking& lock);
Result<> read(const toml::node& node, Retry& retry);
Result<> read(const toml::node& node, Allowance& allowance);
Result<> read(const toml::node& node, TakeCount count);
Result<> read(const toml::node& node, PoolSize size);
Result<> read(const toml::node& node, LeaseTerm term);

[[nodiscard]] QString spell(const QString& text);
[[nodiscard]] QString spell(qint64 number);
[[nodiscard]] QString spell(int number);
[[nodiscard]] QString spell(double number);
[[nodiscard]] QString spell(Duration duration);
[[nodiscard]] QString spell(const Distribution& distribution);
[[nodiscard]] QString spell(const Pick& pick);
[[nodiscard]] QString spell(const std::vector<Ramp>& ramps);
[[nodiscard]] QString spell(IterationStep step);
[[nodiscard]] QString spell(Locking lock);
[[nodiscard]] QString spell(const Retry& retry);
[[nodiscard]] QString spell(Allowance allowance);
[[nodiscard]] QString spell(TakeCount count);
[[nodiscard]] QString spell(PoolSize size);
[[nodiscard]] QString spell(LeaseTerm term);

template <typename T>
Result<> read(const toml::node& node, std::optional<T>& optional)
{
    T value{};
    return read(node, value).map([&] { optional = value; });
}

template <typename T>
[[nodiscard]] QString spell(const std::optional<T>& optional)
{
    return optional ? spell(*optional) : QString();
}

template <typename Enum, size_t Count>
Result<> read(const toml::node& node, EnumValue<Enum, Count> choice)
{
    const auto text = node.value_or(std::string());
    const auto value = valueNamed(QString::fromStdString(text), choice.names);
    if (!value) {
        const auto offer = Tr::tr("Choose one of %1.").arg(allNames(choice.names).join(", "));
        return fail(ErrorCode::InvalidInput,
                    text.empty() ? offer : Tr::tr("“%1” is not supported. %2").arg(excerptOf(text), offer));
    }
    choice.value = *value;
    return {};
}

template <typename Enum, size_t Count>
[[nodiscard]] QString spell(EnumValue<Enum, Count> choice)
{
    return spell(nameOf(choice.value, choice.names));
}

} // namespace lockscope::load::format
