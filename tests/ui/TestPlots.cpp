#include "lockscope/report/charts/Layout.h"
#include "support/Testing.h"
#include "ui/plots/ChartView.h"
#include "ui/plots/LaneView.h"
#include "ui/theme/Theme.h"

#include <QWheelEvent>
#include <rapidcheck.h>

#include <cmath>

namespace lockscope::testing {

/// Keeps what a layout draws. Every character is 10 pixels wide.
struct RecordingCanvas : report::Canvas {
    QList<report::BoxShape> boxes;
    QList<report::TextShape> texts;

    void drawLine(const report::LineShape& /*shape*/) override {}
    void drawBox(const report::BoxShape& shape) override { boxes << shape; }
    void drawText(const report::TextShape& shape) override { texts << shape; }
    [[nodiscard]] double textWidth(const QString& text, report::ChartFont /*font*/) const override
    {
        return 10.0 * static_cast<double>(text.size());
    }
    [[nodiscard]] double lineHeight() const override { return 16; }
};

class TestPlots : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void downsamplingKeepsEveryPeakWithinItsBudget()
    {
        QVERIFY(rc::check([](const std::vector<quint16>& values) {
            RC_PRE(!values.empty());
            const int columns = *rc::gen::inRange(1, 20);
            report::Chart chart{.series = {{}}};
            for (const auto value : values) {
                chart.times << static_cast<double>(chart.times.size());
                chart.series[0].values << value;
            }
            const auto kept = report::downsampled(chart, {0, static_cast<double>(values.size())}, columns).series[0];
            RC_ASSERT(kept.values.size() <= 2 * columns);
            RC_ASSERT(std::ranges::is_sorted(kept.positions));
            RC_ASSERT(std::ranges::max(kept.values) == std::ranges::max(values));
            RC_ASSERT(std::ranges::min(kept.values) == std::ranges::min(values));
        }));
    }

    void downsamplingKeepsGapsAndReachesTheEdges()
    {
        const report::Chart chart{.times = {0, 1, 2, 3, 4, 5, 6}, .series = {{.values = {9, 1, 2, qQNaN(), 4, 5, 9}}}};
        const auto kept = report::downsampled(chart, {1.5, 4.5}, 1).series[0];
        QCOMPARE(kept.positions, QList<double>({1, 2, 3, 4, 5}));
        QVERIFY(std::isnan(kept.values[2]));
    }

    void downsamplingKeepsASeriesWithPositionsOfItsOwn()
    {
        const report::Chart chart{.series = {{.values = {4, 5, 9}, .positions = {0, 1, 2}}}};
        QCOMPARE(report::downsampled(chart, {0, 2}, 10).series[0].values, chart.series[0].values);
    }

    void shortHoldsCostABoxPerPixelAndHideNoConflict()
    {
        report::ChartLane lane;
        for (int hold = 0; hold < 10'000; ++hold)
            lane.spans << report::ChartSpan{.from = hold / 1000.0, .to = (hold + 1) / 1000.0};
        lane.spans << report::ChartSpan{.kind = report::ChartSpan::Kind::Conflict, .from = 10, .to = 10};
        RecordingCanvas canvas;
        report::LaneLayout(lane, {{0, 0, 100, 30}, {0, 10}}, {}).drawBars(canvas);
        QVERIFY(canvas.boxes.size() <= 102);
        QVERIFY(canvas.boxes.last().hatchSpacing > 0 && canvas.boxes.last().rect.width() >= 3);
    }

    void labelsStayInViewAndDoNotOverlap()
    {
        const report::ChartLane lane{.spans = {{.from = 0, .to = 100, .label = "Ada"},
                                               {.from = 1, .to = 90, .label = "Ben"},
                                               {.from = 5, .to = 5.1, .label = "Too long"}}};
        RecordingCanvas canvas;
        report::LaneLayout(lane, {{0, 0, 400, 30}, {5, 6}}, {}).drawLabels(canvas);
        QCOMPARE(canvas.texts.size(), 1);
        QCOMPARE(canvas.texts.first().text, "Ada");
        QCOMPARE(canvas.texts.first().rect.center().x(), 200);
    }

    void plotsOverTimeZoomAndReadOutTogether()
    {
        auto other = rising("other");
        other.bottom = report::Axis{.unit = report::AxisUnit::Number};
        ui::ChartStack stack(std::make_shared<ui::Viewport>());
        stack.setCharts({rising("upper"), rising("lower"), other});
        show(stack);
        auto* upper = stack.findChild<ui::ChartView*>("upper");
        auto* lower = stack.findChild<ui::ChartView*>("lower");

        const auto middle = upper->rect().center();
        QTest::mousePress(upper, Qt::LeftButton, {}, middle);
        QTest::mouseRelease(upper, Qt::LeftButton, {}, middle + QPoint(100, 0));
        QVERIFY(std::abs(lower->shown().from - 5) < 0.1 && lower->shown().to < 7);
        QVERIFY(!stack.findChild<ui::ChartView*>("other")->viewport().zoom());

        QTest::mouseDClick(lower, Qt::LeftButton);
        QVERIFY(upper->shown() == (report::AxisRange{0, 10}));

        upper->viewport().pointAt(3.1);
        QCOMPARE(lower->accessibleDescription(), "at 3.10 s · Pause\nOrders 300/s");
    }

    void zoomStaysInsideTheChart()
    {
        ui::ChartView view;
        view.setChart(rising("only"));
        show(view);
        const auto turnWheel = [&view](int notches) {
            QWheelEvent wheel({}, {}, {}, {0, notches * 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(&view, &wheel);
        };
        for (int turn = 0; turn < 200; ++turn)
            turnWheel(1);
        view.redraw(1);
        QVERIFY(view.shown().size() > 0 && view.shown().size() < 0.001);
        turnWheel(-100);
        QVERIFY(!view.viewport().zoom());

        QTest::keyClick(&view, Qt::Key_Plus);
        for (int press = 0; press < 30; ++press)
            QTest::keyClick(&view, Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(view.shown().to, 10.0);
        QVERIFY(view.shown().from > 0 && view.accessibleDescription().contains("1,000/s"));
    }

    void aBaselineIsReadOutOnlyAsFarAsItGoes()
    {
        auto chart = rising("only");
        chart.series << report::Series{
            .name = "Orders, A", .values = {10, 20}, .positions = {1, 2}, .isBaseline = true};
        ui::ChartView view;
        view.setChart(chart);
        show(view);
        QCOMPARE(view.accessibleDescription(), "at 10.00 s\nOrders 1,000/s vs –");
        view.viewport().pointAt(2);
        QCOMPARE(view.accessibleDescription(), "at 2.00 s\nOrders 200/s vs 20.0/s");
    }

    void aLaneIsReadOutByKeyboard()
    {
        ui::LaneView view;
        view.setChart(
            {.to = 10,
             .lanes = {{"stock:1", {{.from = 0, .to = 9, .detail = "Ada holds it."}}},
                       {"stock:2",
                        {{.from = 0, .to = 9, .detail = "Ben holds it."},
                         {.kind = report::ChartSpan::Kind::Conflict, .from = 4, .to = 6, .detail = "Two do."}}}}});
        show(view);
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(view.accessibleDescription(), "at 5.00 s · stock:1 · Ada holds it.");
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(view.accessibleDescription(), "at 5.00 s · stock:2 · Two do.");
    }

    void aPictureHasTheLinesAtTwiceTheSize()
    {
        ui::ChartView view;
        view.setChart(rising("only"));
        show(view);
        const auto picture = ui::pictureOf(view, "Heading", "Caption");
        QVERIFY(picture.width() > 2 * view.width() && picture.height() > 2 * view.height());

        const auto line = ui::theme::seriesColor(0);
        int columnsWithLine = 0;
        for (int x = 0; x < picture.width(); ++x) {
            bool found = false;
            for (int y = 0; y < picture.height() && !found; ++y)
                found = std::abs(qRed(picture.pixel(x, y)) - line.red())
                          + std::abs(qBlue(picture.pixel(x, y)) - line.blue())
                      < 60;
            columnsWithLine += found ? 1 : 0;
        }
        QVERIFY(columnsWithLine > picture.width() / 2);
    }

private:
    static report::Chart rising(const QString& id)
    {
        report::Chart chart{.id = id, .timeSpan = 10, .series = {{.name = "Orders"}}, .markers = {{"Pause", 3, 4}}};
        for (int second = 1; second <= 10; ++second) {
            chart.times << second;
            chart.series[0].values << 100 * second;
        }
        return chart;
    }

    static void show(QWidget& widget)
    {
        widget.resize(800, 500);
        widget.show();
        QVERIFY(QTest::qWaitForWindowExposed(&widget));
    }
};

LOCKSCOPE_TEST(TestPlots)

} // namespace lockscope::testing

#include "TestPlots.moc"
