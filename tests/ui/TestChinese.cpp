#include "Audit.h"
#include "WindowDriver.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/load/run/Run.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/Export.h"
#include "ui/lessons/Replay.h"
#include "ui/shell/LanguageMenu.h"

#include <QActionGroup>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QMenuBar>
#include <QPushButton>
#include <QTemporaryDir>

#include <future>

namespace lockscope::testing {

class TestChinese : public QObject {
    Q_OBJECT

    using Language = ui::Language;

private Q_SLOTS:
    void init() { m_chinese.emplace(Language::Chinese); }

    void cleanup()
    {
        m_chinese.reset();
        QFile::remove(settingsPath());
    }

    void theSystemIsFollowed_data()
    {
        QTest::addColumn<QStringList>("preferred");
        QTest::addColumn<Language>("spoken");
        QTest::newRow("China") << QStringList{"zh-CN"} << Language::Chinese;
        QTest::newRow("Singapore") << QStringList{"zh-SG"} << Language::Chinese;
        QTest::newRow("traditional script") << QStringList{"zh-TW"} << Language::English;
        QTest::newRow("English first") << QStringList{"en-GB", "zh-CN"} << Language::English;
        QTest::newRow("second choice") << QStringList{"de-DE", "zh-CN"} << Language::Chinese;
        QTest::newRow("no locale") << QStringList{"C"} << Language::English;
    }

    void theSystemIsFollowed()
    {
        QFETCH(QStringList, preferred);
        QFETCH(Language, spoken);
        QCOMPARE(ui::firstSpokenOf(preferred), spoken);
    }

    void theChoiceIsRemembered()
    {
        m_chinese.reset();
        QCOMPARE(ui::savedLanguage(ui::WindowSettings()), Language::System);
        {
            WindowDriver ui;
            ui.trigger("language-en");
        }
        WindowDriver ui;
        QVERIFY(ui.find<QAction>("language-en")->isChecked());
        QVERIFY(ui.find<QAction>("language-zh_CN")->text().contains("model-translated"));
        ui.trigger("language-zh_CN");
        ui.click("cancel");
        QCOMPARE(ui::savedLanguage(ui::WindowSettings()), Language::Chinese);
    }

    void theWindowSpeaksChinese()
    {
        WindowDriver ui;
        QCOMPARE(ui.window().menuBar()->actions().first()->text(), "文件(&F)");
        QCOMPARE(ui.find<QAction>("showLocks")->iconText(), "锁");
        QVERIFY(ui.find<QAction>("language-zh_CN")->text().contains("模型翻译"));
        QCOMPARE(ui.find<QComboBox>("scenarios")->currentText(), "账户间转账");

        const QDialogButtonBox ofQt(QDialogButtonBox::Cancel);
        QVERIFY(ofQt.button(QDialogButtonBox::Cancel)->text().startsWith("取消"));
    }

    void noMnemonicIsLeftInAButton()
    {
        static const QRegularExpression leftover(R"(\([A-Z]\))");
        WindowDriver ui;
        for (const auto* button : ui.window().findChildren<QAbstractButton*>()) {
            const auto texts = button->text() + button->toolTip() + button->accessibleName();
            QVERIFY2(!texts.contains(leftover), qPrintable(texts));
        }
    }

    void everyPageIsFitForUse()
    {
        WindowDriver ui;
        for (auto* page : ui.find<QAction>("showLocks")->actionGroup()->actions()) {
            page->trigger();
            QCoreApplication::processEvents();
            QCOMPARE(problemsOf(ui.window()).join(u'\n'), QString());
        }
    }

    void englishIsForcedOnOneThreadOnly()
    {
        const auto word = [] { return Tr::tr("Abandoned"); };
        {
            const InEnglish inEnglish;
            QCOMPARE(word(), "Abandoned");
            QCOMPARE(std::async(std::launch::async, word).get(), "已遗弃");
        }
        QCOMPARE(word(), "已遗弃");
    }

    void locksAreShownInChineseAndRecordedInEnglish()
    {
        TestServer server;
        hold(server, "orders:1", std::nullopt);
        WindowDriver ui(server);
        EVENTUALLY(ui.cell("orders:1", ui::LockColumn::State) == "永不过期");
        for (const auto format : {inspect::ExportFormat::Csv, inspect::ExportFormat::Json})
            QVERIFY(inspect::exported(ui.locks().listing()->locks, format).contains("it has no TTL"));

        const auto stored = [] { return inspect::HistoryStore().find({.name = "orders:1"}).value(); };
        EVENTUALLY(inspect::exported(stored(), inspect::ExportFormat::Csv).contains("it has no TTL"));
        const auto isChinese = [](const inspect::ObservedEvent& event) {
            return remarkOf(event).contains("它没有 TTL");
        };
        EVENTUALLY(std::ranges::any_of(ui.session().snapshot()->events, isChinese));

        ui.click("padlock");
        ui.clickLock("orders:1");
        ui.release("stuck");
        EVENTUALLY(ui.text("locksMessage").startsWith("已释放"));
        QVERIFY(messageOf(inspect::AuditLog().latest().value().value(0)).startsWith("Released “orders:1”"));
    }

    void aLessonIsInChineseButForItsJava()
    {
        WindowDriver ui;
        ui.trigger("showLessons");
        const auto* replay = ui.window().findChild<ui::Replay*>();
        EVENTUALLY(replay->recording() != nullptr);
        QCOMPARE(ui.text("question"), "两个商店进程，一份库存：会出什么问题？");
        QCOMPARE(replay->recording()->recipe.lines.first(2),
                 (QStringList{"// 在商店的每个进程中运行", "void sell(Order order) {"}));
        for (const auto& moment : replay->recording()->moments)
            QVERIFY2(moment.caption.endsWith(u'。') && !moment.caption.contains(u'{'), qPrintable(moment.caption));

        ui.trigger("lessonOutcome");
        QVERIFY(ui.find("checker")->accessibleDescription().startsWith("超卖"));
    }

    void onlyTheHtmlOfAResultIsChinese()
    {
        // The cut link makes errors, which a result quotes.
        load::Run run(
            load::parseScenario("name = 'One hot lock'\nduration = '500ms'\nredisson.retry_attempts = 0\n"
                                "[[group]]\nlock = 'reentrant'\n[[fault]]\nkind = 'cut'\nat = '100ms'\nfor = '200ms'\n")
                .value(),
            {});
        std::optional<load::RunResult> result;
        connect(&run, &load::Run::finished, this, [&result](const load::RunResult& last) { result = last; });
        run.start();
        EVENTUALLY(result);
        QVERIFY(result->errors > 0);

        const auto chinese = savedIn(*result, report::ResultFormat::Html);
        QVERIFY(chinese.contains(R"(lang="zh-CN")") && chinese.contains("一把热点锁"));
        static const QRegularExpression han(R"([\x{4e00}-\x{9fff}])");
        for (const auto format : {report::ResultFormat::Json, report::ResultFormat::Csv, report::ResultFormat::JUnit}) {
            const auto text = savedIn(*result, format);
            QVERIFY2(text.contains("One hot lock") && !text.contains(han), qPrintable(text.left(2000)));
        }
    }

private:
    static QString savedIn(const load::RunResult& result, report::ResultFormat format)
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("result"));
        const bool isSaved = report::saveOutcome(result, format, file.fileName()) && file.open(QIODevice::ReadOnly);
        return isSaved ? QString::fromUtf8(file.readAll()) : QString();
    }

    std::optional<ui::Translation> m_chinese;
};

LOCKSCOPE_TEST(TestChinese)

} // namespace lockscope::testing

#include "TestChinese.moc"
