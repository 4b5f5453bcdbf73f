from playwright.sync_api import expect

from tests.support.browser.pages import accessibility_faults


def test_a_teacher_sees_what_was_left_out_and_chooses_other_columns(server, device):
    teacher = device(server.link)
    teacher.goto("/classes")
    teacher.get_by_label("Name of the class").fill("4B")
    teacher.get_by_role("button", name="Make the class").click()
    teacher.get_by_label("New password").fill("a long password")
    teacher.get_by_role("button", name="Save the password").click()
    upload = {"name": "4b.csv", "mimeType": "text/csv", "buffer": b"Class 4B\nAna Sol;Gil Paz\nEva Luz;Ruiz Mar\n"}
    teacher.get_by_label("Or choose").set_input_files(upload)
    teacher.get_by_role("button", name="Check the list").click()
    expect(teacher.get_by_text("Are these the right columns?")).to_be_visible()
    expect(teacher.get_by_role("listitem").filter(has_text="Class 4B")).to_be_visible()
    assert accessibility_faults(teacher) == []
    teacher.get_by_label("Column 1").select_option("First name")
    teacher.get_by_label("Column 2").select_option("Last name")
    teacher.get_by_role("button", name="Use these columns").click()
    expect(teacher.get_by_role("textbox")).to_have_value("Ana Sol Gil Paz\nEva Luz Ruiz Mar")
    teacher.get_by_role("button", name="Add these pupils").click()
    expect(teacher.get_by_role("heading", name="2 pupils")).to_be_visible()
