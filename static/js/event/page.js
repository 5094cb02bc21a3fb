import { reloadWhen } from "../build.js";
import { Socket } from "../socket.js";
import { follow, following } from "./follow.js";

const socket = new Socket(following.dataset.socket);
socket.on("outdated", () => reloadWhen(() => true));
follow(socket);
