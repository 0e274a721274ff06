// Leaves screenshots in build/screenshots, and checks what can be checked of them.
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";

for (const [size, viewport] of Object.entries(SIZES)) {
  lesson(`every screen fits a ${size}, in light and dark`, async (room) => {
    const withAxe = size !== "tablet";
    const teacher = await room.teacher("Ropes and cogwheels", { viewport });
    const student = await room.person({ viewport });
    await student.page.goto(`${room.url}/j/${room.code}`);
    await inspect(student, `${size}-join`, withAxe);
    await student.page.getByLabel("Nickname").fill("Zoë");
    await student.click("Join");
    await student.seated();
    await student.moveTo({ x: 0.1, y: 0.55 });
    await inspect(student, `${size}-student`, withAxe);

    await teacher.openPanel("Class");
    await inspect(teacher, `${size}-class`, withAxe);
    await teacher.click("Enlarge");
    await inspect(teacher, `${size}-code`, size === "phone");
    await teacher.click("Close");
    await teacher.openPanel("Bench");
    await inspect(teacher, `${size}-settings`, withAxe);
    await teacher.openPanel("Part");
    await teacher.page.getByLabel("Selected", { exact: true }).selectOption("left");
    await teacher.click("Add");
    await inspect(teacher, `${size}-building`, withAxe);
    await teacher.click("Back to the desk");
    await teacher.reads(room.code);
    await inspect(teacher, `${size}-desk`, withAxe);
  });
}
