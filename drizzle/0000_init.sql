CREATE TABLE `agents` (
	`home` integer NOT NULL,
	`agent` text NOT NULL,
	`skills` text,
	`version` text,
	`reportAt` integer DEFAULT 0 NOT NULL,
	`reportPart` integer,
	PRIMARY KEY(`home`, `agent`),
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `configs` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` integer NOT NULL,
	`seenAt` integer NOT NULL,
	`part` integer NOT NULL,
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `files` (
	`home` integer NOT NULL,
	`path` text NOT NULL,
	`part` text NOT NULL,
	`signature` text NOT NULL,
	`bytes` integer NOT NULL,
	`state` text NOT NULL,
	`reasons` text NOT NULL,
	`sessionId` text NOT NULL,
	`cursor` text,
	PRIMARY KEY(`home`, `path`, `part`),
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `homes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`path` text NOT NULL,
	`name` text NOT NULL,
	`dropped` integer DEFAULT false NOT NULL,
	`version` text,
	`userVersion` text,
	`optionVersion` text,
	`measuredTools` text,
	`setupBasis` text,
	`warnings` text DEFAULT '[]' NOT NULL,
	`syncedAt` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `homes_path_unique` ON `homes` (`path`);--> statement-breakpoint
CREATE TABLE `names` (
	`hash` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `parts` (
	`home` integer NOT NULL,
	`hash` integer NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`home`, `hash`),
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `preferences` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text
);
--> statement-breakpoint
CREATE TABLE `reports` (
	`session` integer NOT NULL,
	`time` integer NOT NULL,
	`part` integer NOT NULL,
	PRIMARY KEY(`session`, `time`),
	FOREIGN KEY (`session`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `rollups` (
	`session` integer PRIMARY KEY NOT NULL,
	`revision` integer NOT NULL,
	`packed` blob NOT NULL,
	FOREIGN KEY (`session`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` integer NOT NULL,
	`agent` text NOT NULL,
	`sessionId` text NOT NULL,
	`entry` text NOT NULL,
	`facts` text,
	`firstAt` integer NOT NULL,
	`lastAt` integer NOT NULL,
	`distinctCalls` integer NOT NULL,
	`rebuilt` integer DEFAULT false NOT NULL,
	`copies` text NOT NULL,
	`shadowed` text NOT NULL,
	`unsettled` integer DEFAULT false NOT NULL,
	`stale` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_identity` ON `sessions` (`home`,`agent`,`sessionId`);--> statement-breakpoint
CREATE INDEX `sessions_pending` ON `sessions` (`stale`,`unsettled`);--> statement-breakpoint
CREATE TABLE `setups` (
	`id` integer PRIMARY KEY NOT NULL,
	`home` integer NOT NULL,
	`agent` text NOT NULL,
	`since` integer NOT NULL,
	`parts` text NOT NULL,
	FOREIGN KEY (`home`) REFERENCES `homes`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `state` (
	`id` integer PRIMARY KEY NOT NULL,
	`revision` integer NOT NULL,
	`attributedBy` text DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE TABLE `transcripts` (
	`session` integer PRIMARY KEY NOT NULL,
	`callKeys` blob NOT NULL,
	`conversation` blob NOT NULL,
	`resume` blob NOT NULL,
	`previews` blob NOT NULL,
	FOREIGN KEY (`session`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE cascade
);
