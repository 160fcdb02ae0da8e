"""The tables and plots, mostly on a small made-up report."""

import itertools
import json
import math
import re
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).parents[2] / "docs/tools"))
import bench_plots  # noqa: E402
import bench_report  # noqa: E402
import measured  # noqa: E402


def run(section: str, n: int, seconds: float, file: str = "kernel.cu",
        lesson: str = "22_last_wave") -> dict[str, object]:
    return {"section": section, "lesson": lesson, "file": file, "m": 1000, "n": n,
            "k": 1000, "type": "double" if n == 1 else "float", "seconds": seconds,
            "spread": 0.01, "cublas_seconds": 4e-5}


def report(findings: list[dict[str, str]]) -> bench_report.Report:
    data = {"device": "A <card>", "architecture": 90, "multiprocessors": 100, "clock_hertz": 2e9,
            "memory_bytes_per_second": 3e12, "cuda": "13.0", "cublas": "13.0.0", "method": "",
            "command": "clinic bench", "findings": findings,
            "runs": [run("ladder", 1000, 8e-5), run("shapes", 1000, 16e-5),
                     run("shapes", 500, 4e-5), run("nearby", 999, 5e-5), run("matvec", 1, 4e-5),
                     run("steps", 1000, 64e-5, lesson="21_deep_pipeline"),
                     run("steps", 500, 4e-5, lesson="21_deep_pipeline")],
            "baselines": [run("matvec", 1, 8e-5, "row_per_thread.cu")]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.json"
        path.write_text(json.dumps(data), encoding="utf-8")
        return bench_report.load(path)


class BenchPlots(unittest.TestCase):
    def test_tables_work_out_speeds_and_ratios(self) -> None:
        self.assertIn("| 1000³ | 0.080 | 1.0% | 25.0 | 50.0 | 0.500 |",
                      measured.ladder_table(report([])))
        self.assertIn("is 0.500. The worst is 0.250, at 1000³.",
                      measured.shapes_table(report([])))
        self.assertIn("| row_per_thread.cu | 1000×1×1000 | 0.080 | 1.0% | 100 | 200 |",
                      measured.matvec_table(report([])))

    def test_the_steps_before_the_last_have_a_column_each(self) -> None:
        rows = measured.steps_table(report([])).splitlines()
        self.assertEqual(rows[0], "| M×N×K | 21_deep_pipeline |")
        self.assertEqual(rows[3:], ["| 1000×500×1000 | 1.000 |", "| Geometric mean | 0.250 |"])

    def test_a_bar_is_as_long_as_its_ratio_says(self) -> None:
        picture = ElementTree.fromstring(bench_plots.ladder_svg(report([])))
        ours, cublas = (float(bar.attrib["width"]) for bar in picture.findall("{*}rect")[-2:])
        self.assertAlmostEqual(ours / cublas, 0.5, places=2)

    def test_plots_are_xml_that_names_the_card(self) -> None:
        for plot in (bench_plots.shapes_svg(report([])), bench_plots.roofline_svg(report([]))):
            self.assertIn("A <card>", ElementTree.fromstring(plot).itertext())
        self.assertIn("51 TFLOP/s", bench_plots.roofline_svg(report([])))

    def test_a_phone_shows_all_text_at_eleven_pixels_or_more(self) -> None:
        picture = ElementTree.fromstring(bench_plots.ladder_svg(report([])))
        sizes = re.findall(r"font(?:-size)?: (\d+)px", picture.findtext("{*}style", ""))
        column, width = 320, float(picture.attrib["viewBox"].split()[2])
        self.assertGreaterEqual(min(map(int, sizes)) * column / width, 11)

    def test_no_dots_of_the_committed_roofline_touch(self) -> None:
        picture = ElementTree.fromstring(bench_plots.roofline_svg(measured.report()))
        places = [(float(dot.attrib["cx"]), float(dot.attrib["cy"]))
                  for dot in picture.findall("{*}circle")]
        self.assertEqual(len(places), 7)
        line_of_text = 16
        for one, other in itertools.combinations(places, 2):
            self.assertGreater(math.dist(one, other), line_of_text)

    def test_a_report_with_a_failure_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "cell"):
            report([{"message": "cell (0,0) is nan"}])


if __name__ == "__main__":
    unittest.main()
